"""Simulated responses, and the outside data sets that lie beside the checkout."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


def outside(name):
    path = CHECKOUT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the outside data set ../shared/data/{name} is not present")
    return path


def reference(name):
    return json.loads((outside(name) / "reference.json").read_text())


def outside_responses(name):
    return pd.read_csv(outside(name) / "responses.csv", index_col="person_id")


def sat12_scored(**rekeyed):
    key = pd.read_csv(outside("sat12") / "key.csv", index_col="item")["key"].to_dict() | rekeyed
    return outside_responses("sat12").eq(pd.Series(key)).astype(int)


def simulate(n_persons, n_items, seed=0, missing=0.0, median_slope=1.2):
    """Synthetic 2PL responses, their true item parameters and the true abilities."""
    rng = np.random.default_rng(seed)
    truth = pd.DataFrame(
        {"a": median_slope * rng.lognormal(0, 0.25, n_items), "b": rng.normal(0, 0.9, n_items)},
        index=[f"q{number:02d}" for number in range(1, n_items + 1)],
    )
    theta = rng.normal(size=n_persons)
    logit = truth["a"].to_numpy() * (theta[:, None] - truth["b"].to_numpy())
    scores = (rng.logistic(size=logit.shape) < logit).astype(float)
    scores[rng.random(scores.shape) < missing] = np.nan
    return pd.DataFrame(scores, columns=truth.index), truth, theta


def simulate_part_marks(n_persons, max_scores, seed=0, missing=0.0):
    """Synthetic responses from the generalised partial credit model."""
    rng = np.random.default_rng(seed)
    theta, columns = rng.normal(size=(n_persons, 1)), {}
    for number, max_score in enumerate(max_scores, 1):
        steps = rng.lognormal(0.1, 0.2) * (theta - np.sort(rng.normal(0, 0.8, max_score)))
        logits = np.hstack([0 * theta, steps]).cumsum(axis=1)
        columns[f"q{number:02d}"] = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    responses = pd.DataFrame(columns)
    return responses.mask(rng.random(responses.shape) < missing)
