"""Compares candidates on a real lesson by how well they predict answers that they were not shown."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable
from thetamart.irt.abilities import posteriors
from thetamart.irt.fitting import fit_scores
from thetamart.irt.matrix import MISSING, Floats, Scores
from thetamart.options import FitOptions
from thetamart.workers import Workers

FOLDS = 5
_MOST_PEOPLE = 10_000
_BINS = 10


def compare(
    scores: Scores, candidates: Mapping[str, FitOptions], seed: int, workers: Workers
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row per candidate, and the points of its calibration curve.

    Each answer is predicted once, by a fit and an ability that did not see it. Candidates are compared on
    the answers that all of them can predict. One that cannot be fitted in some fold has no figures.
    """
    rng = np.random.default_rng(seed)
    scores = scores[np.sort(rng.permutation(len(scores))[:_MOST_PEOPLE])]
    folds = rng.integers(FOLDS, size=scores.shape)
    predictions = dict(zip(candidates, workers.map(partial(_predict, scores, folds), candidates.values()), strict=True))
    fitted = {name: prediction for name, prediction in predictions.items() if prediction is not None}
    shared = np.all([likelihood > 0 for likelihood, _ in fitted.values()], axis=0) & (scores != MISSING)
    losses = {name: -np.log(np.where(shared, likelihood, 1)).sum(axis=1) for name, (likelihood, _) in fitted.items()}
    lowest = np.where(scores == MISSING, scores.max(), scores).min(axis=0)
    observed = ((scores - lowest) / (scores.max(axis=0) - lowest).clip(1))[shared]

    rows, curves = [], [pd.DataFrame(columns=["candidate", "predicted", "observed", "n"])][: not fitted]
    for name, (_, expected) in fitted.items():
        cells = pd.DataFrame({"predicted": expected[shared], "observed": observed})
        bins = cells.groupby((cells["predicted"] * _BINS).astype(int).clip(upper=_BINS - 1))
        curve = bins.mean().assign(n=bins.size(), candidate=name)
        # A person's answers are not independent, so the error of a difference is taken over people.
        behind = losses[name] - min(losses.values(), key=np.sum)
        curves.append(curve)
        rows.append({
            "candidate": name,
            "log_loss": losses[name].sum() / len(cells),
            "behind_best": behind.sum() / len(cells),
            "behind_best_se": behind.std() * np.sqrt(len(behind)) / len(cells),
            "calibration_error": (curve["predicted"] - curve["observed"]).abs() @ curve["n"] / len(cells),
        })  # fmt: skip
    rows += [{"candidate": name} for name in candidates if name not in fitted]
    return pd.DataFrame(rows), pd.concat(curves, ignore_index=True)


def _predict(scores: Scores, folds: np.ndarray, options: FitOptions) -> tuple[Floats, Floats] | None:
    """Per answer: its predicted probability (0 if there is none), and the expected share of the marks."""
    likelihood, expected = np.zeros((2, *scores.shape))
    for fold in range(FOLDS):
        shown = np.where(folds == fold, np.int8(MISSING), scores)
        try:
            model = fit_scores(shown, pd.RangeIndex(scores.shape[1]), options).item_model
        except NotEstimable:
            return None
        grid = model.grid
        curves, values = model.curves(grid.nodes), np.vstack([np.zeros(len(model.columns)), model.steps]) + model.lowest
        for rows, posterior in posteriors(model.recode(shown), model):
            is_held = folds[rows][:, model.columns] == fold
            is_given = values[:, :, None] == scores[rows][:, model.columns].T
            likelihood[rows, model.columns] += is_held * (is_given * (curves.categories @ posterior.T)).sum(axis=0).T
            expected[rows, model.columns] += is_held * (posterior @ curves.mean.T) / model.ranges
    return likelihood, expected
