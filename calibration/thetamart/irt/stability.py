"""Turns a maximum into the reported parameters, each with a stability label."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from thetamart.irt.matrix import Floats
from thetamart.irt.maximise import Maximum
from thetamart.irt.screening import Screening
from thetamart.options import FitOptions

Z_95 = 1.959963984540054
DOMINANT_WEIGHT = 0.5  # a prior that supplies more of the precision outweighs the data
LABELS = np.array(["stable", "imprecise", "unreliable", "not_estimable"], dtype=object)
THRESHOLD_COLUMNS = ["from_score", "to_score", "intercept", "threshold", "threshold_se"]
_UNRELIABLE, _NOT_ESTIMABLE = 2, 3


class Estimates:
    """The maximum, with a column for every item: NaN if it has none, and its twin's if it has a twin."""

    def __init__(self, maximum: Maximum, prior_precision: Floats, screening: Screening, options: FitOptions) -> None:
        self.screening, self.options = screening, options
        source = (np.cumsum(screening.fitted) - 1)[screening.twin]
        position = np.arange(len(maximum.parameters)).reshape(-1, screening.fitted.sum())[:, source]
        known = np.where(screening.estimable, 1.0, np.nan)
        self.table = maximum.parameters[position] * screening.twin_sign * known
        self.covariance = maximum.covariance[position[:, None], position[None]] * known
        self.steps = screening.categories.steps
        self.last = (self.steps > 0).sum(axis=0).clip(1)  # the row of each item's highest score
        # The share of a slope's or an intercept's precision that the prior supplies.
        weights = prior_precision[position] * self.covariance.diagonal().T
        self.prior_weight = np.maximum(weights[0], weights[self.last, np.arange(len(known))])
        self.ability_sd, self.ability_sd_se = 1.0, None
        if options.shares_slope:
            self.ability_sd, self.ability_sd_se = abs(maximum.parameters[0]), np.sqrt(maximum.covariance[0, 0])
            self.table[0], self.covariance[0], self.covariance[:, 0] = known, 0 * known, 0 * known
        # -d / a has no bounded interval where the slope's interval includes zero.
        self.is_flat = np.abs(self.table[0]) <= Z_95 * np.sqrt(self.covariance[0, 0])

    def _between(self, low: Any, high: Any, items: Any) -> tuple[Floats, Floats, Floats, Floats]:
        """For two scores, given as rows of the table with 0 for the lowest: d and b per point, with errors."""
        has_low, table, covariance = low > 0, self.table, self.covariance
        points = (self.steps[high - 1, items] - has_low * self.steps[low - 1, items]).clip(1)
        d = (table[high, items] - has_low * table[low, items]) / points
        d_variance = covariance[high, high, items] + has_low * (
            covariance[low, low, items] - 2 * covariance[low, high, items]
        )
        with_slope = (covariance[0, high, items] - has_low * covariance[0, low, items]) / points
        a = np.where(self.is_flat, np.nan, table[0])[items]
        b, d_variance = -d / a, d_variance / points**2
        return (
            d,
            np.sqrt(d_variance),
            b,
            np.sqrt(d_variance + 2 * b * with_slope + b**2 * covariance[0, 0, items]) / np.abs(a),
        )

    def thresholds(self, names: "pd.Index[Any]") -> pd.DataFrame:
        """Where two neighbouring scores are equally likely. Scores that nobody got are passed over."""
        items, low = np.nonzero((self.steps > 0).T & self.screening.estimable[:, None])
        _, _, threshold, error = self._between(low, low + 1, items)
        lowest = self.screening.categories.lowest[items]
        scores = [
            lowest + (low > 0) * self.steps[low - 1, items].astype(int),
            lowest + self.steps[low, items].astype(int),
        ]
        columns = zip(THRESHOLD_COLUMNS, [*scores, self.table[low + 1, items], threshold, error], strict=True)
        return pd.DataFrame(dict(columns), index=names[items])

    def items(self, names: "pd.Index[Any]") -> pd.DataFrame:
        screening, cuts, estimable = self.screening, self.options.stability_cuts, self.screening.estimable
        a, a_se = self.table[0], np.sqrt(self.covariance[0, 0])
        d, d_se, b, b_se = self._between(0 * self.last, self.last, np.arange(len(a)))
        c = expit(self.table[2]) if self.options.model == "3pl" else a * np.nan

        reason = screening.reason.copy()
        a_grade, b_grade = np.searchsorted(cuts.a_se, a_se), np.searchsorted(cuts.b_se, b_se)
        reason[estimable & (np.maximum(a_grade, b_grade) > 0)] = "large_standard_error"
        for name, applies in (
            ("prior_dominated", self.prior_weight > DOMINANT_WEIGHT),
            ("extreme_slope", np.abs(a) > cuts.steepest_slope),
            ("negative_slope", a < 0),
            ("flat_slope", self.is_flat),
            ("identical_responses", estimable & (np.bincount(screening.twin)[screening.twin] > 1)),
        ):
            reason[applies] = name
            a_grade[applies] = b_grade[applies] = _UNRELIABLE
        a_grade[~estimable] = b_grade[~estimable] = _NOT_ESTIMABLE
        overall = np.maximum(a_grade, b_grade)
        b_grade[self.is_flat] = _NOT_ESTIMABLE
        columns = {
            "a": a,
            "b": b,
            "c": c,
            "d": d,
            "a_se": a_se * np.nan if self.options.shares_slope else a_se,
            "b_se": b_se,
            "c_se": c * (1 - c) * np.sqrt(self.covariance[-1, -1]),
            "d_se": d_se,
            "ad_covariance": self.covariance[0, self.last, np.arange(len(a))] / self.steps.max(axis=0).clip(1),
            "prior_weight": self.prior_weight,
            "n": screening.categories.n,
            "n_correct": screening.categories.n_highest,
            "stability": LABELS[overall],
            "a_stability": LABELS[a_grade],
            "b_stability": LABELS[b_grade],
            "reason": pd.array(reason, dtype="str"),
            "used_in_scores": screening.fitted,
        }
        return pd.DataFrame(columns, index=names, copy=False)
