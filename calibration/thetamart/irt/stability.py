"""Turns slopes and intercepts into the reported parameters, each with a stability label."""

from typing import Any

import numpy as np
import pandas as pd

from thetamart.irt.matrix import Floats
from thetamart.irt.screening import Screening
from thetamart.options import StabilityCuts

Z_95 = 1.959963984540054
LABELS = np.array(["stable", "imprecise", "unreliable", "not_estimable"], dtype=object)
_UNRELIABLE, _NOT_ESTIMABLE = 2, 3


def labelled_parameters(
    parameters: Floats, covariance: Floats, screening: Screening, cuts: StabilityCuts
) -> dict[str, Any]:
    """Columns with a value for every item, from the estimates of those that were fitted."""
    fitted, estimable = screening.fitted, screening.estimable
    source = (np.cumsum(fitted) - 1)[screening.twin]

    def spread(values: Floats) -> Floats:
        return np.where(estimable, values[source], np.nan)

    a, d = (spread(values) * screening.twin_sign for values in parameters.reshape(2, -1))
    a_variance, d_variance = (spread(values) for values in covariance.diagonal().reshape(2, -1))
    ad_covariance = spread(covariance.diagonal(int(fitted.sum())))
    a_se = np.sqrt(a_variance)

    # b = -d / a has no bounded interval where the slope's interval includes zero.
    flat = np.abs(a) <= Z_95 * a_se
    b = -d / np.where(flat, np.nan, a)
    b_se = np.sqrt(d_variance + 2 * b * ad_covariance + b**2 * a_variance) / np.abs(a)

    reason = screening.reason.copy()
    a_grade, b_grade = np.searchsorted(cuts.a_se, a_se), np.searchsorted(cuts.b_se, b_se)
    reason[estimable & (np.maximum(a_grade, b_grade) > 0)] = "large_standard_error"
    for name, applies in (
        ("extreme_slope", np.abs(a) > cuts.steepest_slope),
        ("negative_slope", a < 0),
        ("flat_slope", flat),
        ("identical_responses", estimable & (np.bincount(screening.twin)[screening.twin] > 1)),
    ):
        reason[applies] = name
        a_grade[applies] = b_grade[applies] = _UNRELIABLE
    a_grade[~estimable] = b_grade[~estimable] = _NOT_ESTIMABLE
    overall = np.maximum(a_grade, b_grade)
    b_grade[flat] = _NOT_ESTIMABLE
    return {
        "a": a,
        "b": b,
        "d": d,
        "a_se": a_se,
        "b_se": b_se,
        "d_se": np.sqrt(d_variance),
        "ad_covariance": ad_covariance,
        "n": screening.n,
        "n_correct": screening.n_right,
        "stability": LABELS[overall],
        "a_stability": LABELS[a_grade],
        "b_stability": LABELS[b_grade],
        "reason": pd.array(reason, dtype="str"),
        "used_in_scores": fitted,
    }
