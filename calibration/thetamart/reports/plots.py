"""Axes for the page's charts that take their range from the data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from thetamart.irt.matrix import Floats


def round_ticks(values: ArrayLike, most: int = 6) -> Floats:
    """Round numbers that enclose the values."""
    low, high = np.nanmin(np.asarray(values, float)), np.nanmax(np.asarray(values, float))
    span = high - low or 1.0
    steps = np.array([1, 2, 5, 10, 20]) * 10 ** np.floor(np.log10(span / most))
    step = next(step for step in steps if np.ceil(high / step) - np.floor(low / step) <= most)
    return np.asarray(step * np.arange(np.floor(low / step), np.ceil(max(high, low + step / 2) / step) + 1))


@dataclass(frozen=True)
class Plot:
    """A chart of 320 by 220 SVG units, whose axes run from the first tick to the last."""

    x_ticks: Floats
    y_ticks: Floats
    x_inset: float = 0.0
    left = 40
    right = 308
    top = 24
    bottom = 182

    def x(self, values: ArrayLike) -> np.ndarray:
        ends = self.left + self.x_inset, self.right - self.x_inset
        return np.asarray(np.interp(np.asarray(values, float), self.x_ticks[[0, -1]], ends)).round(1)

    def y(self, values: ArrayLike) -> np.ndarray:
        return np.asarray(np.interp(np.asarray(values, float), self.y_ticks[[0, -1]], [self.bottom, self.top])).round(1)

    def line(self, x: ArrayLike, y: ArrayLike) -> str:
        return " ".join(f"{left:g},{top:g}" for left, top in zip(self.x(x), self.y(y), strict=True))
