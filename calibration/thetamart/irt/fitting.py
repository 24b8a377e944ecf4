"""Calibration of one lesson: from a table of responses to labelled parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.irt.abilities import score_persons
from thetamart.irt.likelihood import Likelihood
from thetamart.irt.matrix import MISSING, Scores, Table, as_frame, as_scores, count_responses
from thetamart.irt.maximise import Maximum, maximise
from thetamart.irt.screening import require_connected, require_size, screen_items
from thetamart.irt.stability import labelled_parameters
from thetamart.options import FitOptions, Prior


@dataclass(frozen=True)
class Fit:
    """A converged fit of P(correct) = 1 / (1 + exp(-a (theta - b))), with theta ~ N(0, 1)."""

    items: pd.DataFrame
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

    def score(self, responses: Table) -> pd.DataFrame:
        """Abilities (EAP) and their errors, for any people, one or many.

        Frames are matched to items by column name, and arrays by position.
        """
        frame = as_frame(responses)
        if not isinstance(responses, pd.DataFrame | pd.Series):
            if frame.shape[1] != len(self.items):
                raise Refusal(f"The fit has {len(self.items)} items, but the array has {frame.shape[1]}.")
            frame.columns = self.items.index
        positions = self.items.index.get_indexer(frame.columns)
        if (positions < 0).any():
            raise Refusal(f"These columns are not items of the fit: {some_of(frame.columns[positions < 0])}.")
        scores = np.full((len(frame), len(self.items)), MISSING, dtype=np.int8)
        scores[:, positions] = as_scores(frame)
        return score_persons(scores, self.items).set_axis(frame.index)


def fit(
    responses: Table,
    model: str = "2pl",
    prior: str | Mapping[str, float] | Prior | None = "weak",
    **options: object,
) -> Fit:
    """Fits an item response model by marginal maximum likelihood.

    `responses` is persons by items: 1 right, 0 wrong, NaN missing. `prior` is "weak", "none" or the
    numbers of a `Prior`. Other options are the fields of `FitOptions`.

    An item that cannot be estimated keeps its row, with a reason. If the lesson as a whole cannot be,
    this raises `NotEstimable`.
    """
    checked = FitOptions.checked({"model": model, "prior": prior, **options})
    frame = as_frame(responses)
    return fit_scores(as_scores(frame), frame.columns, checked)


def fit_scores(scores: Scores, names: "pd.Index[Any]", options: FitOptions) -> Fit:
    n_given = len(scores)
    require_size(scores, options)
    screening = screen_items(scores, options)
    fitted = screening.fitted
    if not fitted.all():
        scores = scores.compress(fitted, axis=1)
    has_gaps = (screening.n[fitted] < n_given).any()
    if has_gaps:
        scores = scores[(scores != MISSING).any(axis=1)]
    require_size(scores, options)
    if has_gaps:
        require_connected(scores != MISSING, list(names[fitted]))

    maximum = _upright_maximum(Likelihood(scores, options.prior), options.max_iterations)
    columns = labelled_parameters(maximum.parameters, maximum.covariance, screening, options.stability_cuts)
    return Fit(
        items=pd.DataFrame(columns, index=names.rename("item"), copy=False),
        log_likelihood=maximum.log_likelihood,
        n_persons=len(scores),
        n_persons_left_out=n_given - len(scores),
        iterations=maximum.iterations,
        n_nodes=maximum.n_nodes,
        options=options,
    )


def _upright_maximum(likelihood: Likelihood, max_iterations: int) -> Maximum:
    """The likelihood cannot tell ability from its opposite. Most questions reward ability."""
    maximum = maximise(likelihood, likelihood.start(), max_iterations)
    slope, intercept = maximum.parameters.reshape(2, -1)
    if np.sign(slope).sum() >= 0:
        return maximum
    return maximise(likelihood, np.concatenate([-slope, intercept]), max_iterations)


def unestimated_items(scores: Scores, names: "pd.Index[Any]", reason: str) -> pd.DataFrame:
    """The rows that stand for a lesson's items when it has no fit."""
    n, n_right = count_responses(scores)
    labels = dict.fromkeys(("stability", "a_stability", "b_stability"), "not_estimable")
    columns = {"n": n, "n_correct": n_right, **labels, "reason": reason, "used_in_scores": False}
    return pd.DataFrame(columns, index=names.rename("item"))
