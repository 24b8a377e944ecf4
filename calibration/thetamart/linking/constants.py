"""The constants of a common-item link: theta_base = slope * theta_new + intercept."""

from functools import lru_cache

import numpy as np
from scipy.optimize import leastsq

from thetamart.irt.curves import Curves
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Floats

ANCHOR_METHODS = ("mean_mean", "mean_sigma", "haebara", "stocking_lord")
_POINTS = np.linspace(-4, 4, 161)


def constants(new: ItemModel, base: ItemModel, method: str, same_unit: bool) -> tuple[float, float]:
    """Both models hold the same anchors in the same order. Rasch scales have the `same_unit`, the logit."""
    new_b, base_b = new.difficulties, base.difficulties
    if same_unit:
        slope = 1.0
    else:
        slope = base_b.std() / new_b.std() if method == "mean_sigma" else new.table[0].sum() / base.table[0].sum()
    if method in ("mean_mean", "mean_sigma"):
        return float(slope), float((base_b - slope * new_b).mean())
    # The median keeps the search from starting at the difficulty of a nearly flat item.
    start = slope, np.sort(base_b - slope * new_b)[len(new_b) // 2]
    return _match_curves(new, base, method == "stocking_lord", np.array(start[same_unit:]))


def _match_curves(new: ItemModel, base: ItemModel, as_one_test: bool, start: Floats) -> tuple[float, float]:
    """Least squares between expected scores on the base scale: item by item (Haebara), or of their sum."""

    def gathered(values: Floats) -> Floats:
        return values.sum(axis=0, keepdims=True) if as_one_test else values

    def both(free: Floats) -> tuple[float, float]:
        return float(free[0]) if len(free) == 2 else 1.0, float(free[-1])

    @lru_cache(maxsize=1)
    def curves(slope: float, intercept: float) -> Curves:
        return new.curves((_POINTS - intercept) / slope)

    def gaps(free: Floats) -> Floats:
        return np.ravel(gathered(curves(*both(free)).mean) - target)

    def derivatives(free: Floats) -> Floats:
        own = curves(*both(free))
        by_intercept = gathered(own.kernel_slope * own.variance) / -both(free)[0]
        return np.array([by_intercept * own.theta, by_intercept][-len(free) :]).reshape(len(free), -1)

    target = gathered(base.curves(_POINTS).mean)
    return both(leastsq(gaps, start, Dfun=derivatives, col_deriv=True, ftol=1e-10, xtol=1e-5, maxfev=500)[0])
