"""Calibration of one lesson: from a table of responses to labelled parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.irt.abilities import score_persons
from thetamart.irt.item_model import ItemModel
from thetamart.irt.likelihood import Likelihood
from thetamart.irt.matrix import MISSING, Scores, Table, as_frame, as_scores
from thetamart.irt.maximise import Maximum, maximise
from thetamart.irt.screening import Categories, Screening, require_connected, require_size, screen_items
from thetamart.irt.stability import DOMINANT_WEIGHT, THRESHOLD_COLUMNS, Estimates
from thetamart.options import FitOptions, Prior

NO_THRESHOLDS = pd.DataFrame(columns=THRESHOLD_COLUMNS)


@dataclass(frozen=True)
class Fit:
    """A converged fit. Ability is normal with mean 0 and SD `ability_sd`, which is 1 unless slopes are."""

    items: pd.DataFrame
    thresholds: pd.DataFrame  # of the part-mark models: a row per item and pair of neighbouring scores
    ability_sd: float
    ability_sd_se: float | None
    prior_weight: float  # the median over items of the share of precision that the prior supplies
    log_likelihood: float
    n_persons: int
    n_persons_left_out: int  # people with no response to any estimable item
    iterations: int
    n_nodes: int
    options: FitOptions

    @property
    def converged(self) -> bool:
        """Always true: a fit that does not converge raises NotEstimable instead."""
        return True

    @property
    def prior_dominated(self) -> bool:
        return self.prior_weight > DOMINANT_WEIGHT

    @cached_property
    def item_model(self) -> ItemModel:
        return ItemModel.from_tables(self.items, self.thresholds, self.ability_sd)

    def score(self, responses: Table, method: Literal["eap", "wle"] = "eap") -> pd.DataFrame:
        """Abilities and their errors, for any people, one or many: posterior means, or Warm's estimates."""
        if method not in ("eap", "wle"):
            raise Refusal(f"The method must be eap or wle, not {method}.")
        model = self.item_model
        return score_persons(model.recode(self.lined_up(responses)), model, method).set_axis(as_frame(responses).index)

    def lined_up(self, responses: Table) -> Scores:
        """With a column per item of the fit. Frames are matched by column name, and arrays by position."""
        frame = as_frame(responses)
        if not isinstance(responses, pd.DataFrame | pd.Series):
            if frame.shape[1] != len(self.items):
                raise Refusal(f"The fit has {len(self.items)} items, but the array has {frame.shape[1]}.")
            frame.columns = self.items.index
        positions = self.items.index.get_indexer(frame.columns)
        if (positions < 0).any():
            raise Refusal(f"These columns are not items of the fit: {some_of(frame.columns[positions < 0])}.")
        given = as_scores(frame, self.options.has_part_marks)
        if frame.columns.equals(self.items.index):
            return given
        scores = np.full((len(frame), len(self.items)), MISSING, dtype=np.int8)
        scores[:, positions] = given
        return scores


def fit(
    responses: Table,
    model: str = "2pl",
    prior: str | Mapping[str, float] | Prior | None = "weak",
    **options: object,
) -> Fit:
    """Fits an item response model by marginal maximum likelihood.

    `responses` is persons by items: 1 right, 0 wrong, NaN missing, or whole scores for "pcm" and "gpcm".
    `model` may also be "rasch", "2pl" or "3pl". `prior` is "weak", "none" or the numbers of a `Prior`.
    Other options are the fields of `FitOptions`.

    An item that cannot be estimated keeps its row, with a reason. If the lesson as a whole cannot be,
    this raises `NotEstimable`.
    """
    checked = FitOptions.checked({"model": model, "prior": prior, **options})
    frame = as_frame(responses)
    return fit_scores(as_scores(frame, checked.has_part_marks), frame.columns, checked)


@dataclass(frozen=True)
class Problem:
    """The likelihood of the questions and people that can enter a fit."""

    names: "pd.Index[Any]"
    screening: Screening
    likelihood: Likelihood
    max_iterations: int

    @classmethod
    def of(cls, scores: Scores, names: "pd.Index[Any]", options: FitOptions) -> "Problem":
        require_size(scores, options)
        screening = screen_items(scores, options)
        fitted = screening.fitted
        categories = screening.categories.only(fitted)
        if not fitted.all():
            scores = scores.compress(fitted, axis=1)
        has_gaps = (categories.n < len(scores)).any()
        if has_gaps:
            scores = scores[(scores != MISSING).any(axis=1)]
        require_size(scores, options, len(categories.steps))
        if has_gaps:
            require_connected(scores != MISSING, list(names[fitted]))
        if categories.lowest.any():
            scores = np.where(scores == MISSING, scores, scores - categories.lowest.astype(np.int8))
        return cls(names.rename("item"), screening, Likelihood(scores, categories, options), options.max_iterations)

    def solve(self) -> Maximum:
        """The likelihood cannot tell ability from its opposite. Most questions reward ability."""
        maximum = maximise(self.likelihood, self.likelihood.start(), self.max_iterations)
        slope, others = np.split(maximum.parameters, [self.likelihood.n_items])
        if np.sign(slope).sum() >= 0:
            return maximum
        return maximise(self.likelihood, np.concatenate([-slope, others]), self.max_iterations)


def fit_scores(scores: Scores, names: "pd.Index[Any]", options: FitOptions) -> Fit:
    problem = Problem.of(scores, names, options)
    maximum, likelihood = problem.solve(), problem.likelihood
    estimates = Estimates(maximum, likelihood.prior_precision, problem.screening, options)
    return Fit(
        items=estimates.items(problem.names),
        thresholds=estimates.thresholds(problem.names) if options.has_part_marks else NO_THRESHOLDS,
        ability_sd=estimates.ability_sd,
        ability_sd_se=estimates.ability_sd_se,
        prior_weight=float(np.median(estimates.prior_weight[problem.screening.fitted])),
        log_likelihood=maximum.log_likelihood,
        n_persons=likelihood.n_persons,
        n_persons_left_out=len(scores) - likelihood.n_persons,
        iterations=maximum.iterations,
        n_nodes=maximum.n_nodes,
        options=options,
    )


def unestimated_items(scores: Scores, names: "pd.Index[Any]", reason: str) -> pd.DataFrame:
    """The rows that stand for a lesson's items when it has no fit."""
    categories = Categories.of(scores, part_marks=scores.max(initial=0) > 1)
    labels = dict.fromkeys(("stability", "a_stability", "b_stability"), "not_estimable")
    columns = {
        "n": categories.n,
        "n_correct": categories.n_highest,
        **labels,
        "reason": reason,
        "used_in_scores": False,
    }
    return pd.DataFrame(columns, index=names.rename("item"))
