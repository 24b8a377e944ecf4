"""Seeded experiments: simulate from known parameters, fit, and measure what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import logit

from thetamart.digests import digest
from thetamart.errors import NotEstimable
from thetamart.irt.curves import Guessing, PartialCredit
from thetamart.irt.fitting import fit_scores
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Scores
from thetamart.irt.stability import Z_95
from thetamart.options import FitOptions
from thetamart.workers import Workers

_BOUNDARY_REASONS = ["all_correct", "none_correct", "too_few_responses", "flat_slope", "extreme_slope", "no_fit"]


@dataclass(frozen=True)
class Scenario:
    name: str = "N = 2,000"
    n_persons: int = 2000
    n_items: int = 30
    shape: str = "normal"
    missing: str = "none"
    difficulty_sd: float = 0.9
    log_slope_sd: float = 0.3


SIZES = [Scenario(f"N = {n:,}", n_persons=n) for n in (100, 200, 500, 2000, 20_000)]
# One thing changes at a time.
SCENARIOS = [
    *SIZES,
    *(Scenario(f"{n} questions", n_items=n) for n in (10, 60)),
    *(Scenario(f"{shape} ability", shape=shape) for shape in ("skewed", "bimodal")),
    Scenario("30% missing", missing="random"),
    Scenario("booklets", missing="booklets"),
    Scenario("narrow item range", difficulty_sd=0.3, log_slope_sd=0.1),
    Scenario("wide item range", difficulty_sd=1.8, log_slope_sd=0.5),
]


def recover(
    candidates: Mapping[str, FitOptions],
    scenarios: Sequence[Scenario],
    replicates: int,
    seed: int,
    workers: Workers,
    advance: Callable[[], object] = lambda: None,
) -> pd.DataFrame:
    """A row per candidate, scenario, replicate and item. `advance` is called for each replicate of a scenario."""
    tables = []
    for table in workers.map(partial(_replicate, candidates, seed), product(scenarios, range(replicates))):
        tables.append(table)
        advance()
    return pd.concat(tables, ignore_index=True)


def _replicate(candidates: Mapping[str, FitOptions], seed: int, task: tuple[Scenario, int]) -> pd.DataFrame:
    """Candidates of one model get the same data."""
    (scenario, replicate), tables = task, []
    for name, options in candidates.items():
        rng = np.random.default_rng(int(digest(seed, astuple(replace(scenario, name="")), replicate), 16))
        scores, truth = _simulate(scenario, options, rng)
        try:
            items = fit_scores(scores, truth.index, options).items
        except NotEstimable:
            items = pd.DataFrame({"reason": "no_fit", "stability": "not_estimable"}, truth.index)
        tables.append(items.join(truth).assign(candidate=name))
    return pd.concat(tables).assign(replicate=replicate, scenario=scenario.name, n_persons=scenario.n_persons)


def _abilities(shape: str, n: int, rng: np.random.Generator) -> Floats:
    """Each shape has mean 0 and SD 1. The skewness is 1, and the two modes are 1.8 SD apart."""
    if shape == "skewed":
        return (rng.gamma(4, size=n) - 4) / 2
    spread = 0.9 if shape == "bimodal" else 0.0
    return rng.choice([-spread, spread], n) + rng.normal(0, np.sqrt(1 - spread**2), n)


def _simulate(scenario: Scenario, options: FitOptions, rng: np.random.Generator) -> tuple[Scores, pd.DataFrame]:
    n, guesses = scenario.n_items, options.model == "3pl"
    a, b, c = (
        rng.lognormal(0.1, scenario.log_slope_sd, n),
        rng.normal(0, scenario.difficulty_sd, n),
        rng.uniform(0.1, 0.3, n),
    )
    a = np.ones(n) if options.shares_slope else a
    thresholds = b + (np.array([[-0.5], [0.5]]) if options.has_part_marks else np.zeros((1, 1)))
    table = np.vstack([a, -a * thresholds.cumsum(axis=0), *[logit(c)] * guesses])
    steps = np.ones_like(thresholds).cumsum(axis=0)
    family = Guessing if guesses else PartialCredit
    model = ItemModel(np.arange(n), np.ones(n, bool), family, table, steps, np.zeros(n, np.intp), 1.0)
    scores = model.simulate(_abilities(scenario.shape, scenario.n_persons, rng), rng)
    if scenario.missing == "random":
        scores[rng.random(scores.shape) < 0.3] = MISSING
    elif scenario.missing == "booklets":  # each of four booklets has two neighbouring quarters of the items
        scores[(np.arange(n) - np.arange(len(scores))[:, None]) % 4 > 1] = MISSING
    truth = {"true_a": np.nan if options.shares_slope else a, "true_b": b, "true_c": c if guesses else np.nan}
    return scores, pd.DataFrame(truth)


def summarise(estimates: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Per parameter: bias with its simulation error, RMSE, 95% coverage, and the regression of estimate on truth.

    `boundary` is the share of items without an estimate, with a flat slope or with an extreme one.
    """
    rows = []
    for key, own in estimates.groupby(by, sort=False):
        for name in "abc":
            if name not in own or (known := own.dropna(subset=[name, f"true_{name}"])).empty:
                continue
            truth, error = known[f"true_{name}"], known[name] - known[f"true_{name}"]
            rows.append({
                **dict(zip(by, key, strict=True)),
                "parameter": name,
                "n_estimates": len(known),
                "bias": error.mean(),
                "bias_se": error.groupby(known["replicate"]).mean().sem(),
                "ratio": np.nan if name == "b" else known[name].mean() / truth.mean(),
                "rmse": np.sqrt((error**2).mean()),
                "error_95": error.abs().quantile(0.95),
                "coverage": (error.abs() <= Z_95 * known[f"{name}_se"]).mean(),
                "regression": np.polyfit(truth, known[name], 1)[0] if len(known) > 2 else np.nan,
                "boundary": own["reason"].isin(_BOUNDARY_REASONS).mean(),
            })  # fmt: skip
    return pd.DataFrame(rows)
