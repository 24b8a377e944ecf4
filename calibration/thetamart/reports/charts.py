"""Coordinates for the HTML page's inline SVG charts. The template draws them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Floats
from thetamart.reports.results import ABILITY_BIN

REACH = 3.5
_THETA = np.linspace(-REACH, REACH, 57)


@dataclass(frozen=True)
class Frame:
    """The plotting area of a chart, in SVG units."""

    left: float
    right: float
    top: float
    bottom: float

    def x(self, theta: ArrayLike) -> np.ndarray:
        return np.asarray(np.interp(np.asarray(theta, float), [-REACH, REACH], [self.left, self.right])).round(1)

    def y(self, share: ArrayLike) -> np.ndarray:
        return np.round(self.bottom + np.asarray(share, float) * (self.top - self.bottom), 1)

    def line(self, theta: ArrayLike, share: ArrayLike) -> str:
        return " ".join(f"{x:g},{y:g}" for x, y in zip(self.x(theta), self.y(share), strict=True))

    def dots(self, theta: ArrayLike, share: ArrayLike) -> str:
        """A path of strokes without length, which round caps turn into dots."""
        return "".join(f"M{x:g} {y:g}h0" for x, y in zip(self.x(theta), self.y(share), strict=True))


CURVE = Frame(left=4, right=136, top=4, bottom=52)
LESSON = Frame(left=34, right=392, top=22, bottom=168)


def item_lines(model: ItemModel) -> list[str]:
    """Each item's expected share of its marks. All charts run over standardised ability."""
    return [CURVE.line(_THETA[::2], share) for share in model.curves(_THETA[::2]).mean / model.ranges[:, None]]


def item_dots(bands: Floats, proportions: Floats) -> str:
    return CURVE.dots(bands[np.abs(bands) <= REACH], proportions[np.abs(bands) <= REACH])


def option_line(shares: list[float | None]) -> str:
    """The share who chose an option, from the weakest fifth of students to the strongest."""
    known = ~np.isnan(values := np.array(shares, float))
    return CURVE.line(np.linspace(-REACH, REACH, len(values))[known], values[known])


def information_chart(model: ItemModel, share_seen: Floats, abilities: pd.DataFrame) -> dict[str, object]:
    """An item counts for the share of people who saw it, so with booklets this is the average test."""
    information = (share_seen * model.is_scored) @ model.curves(_THETA).information / max(model.ability_sd, 1e-3) ** 2
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000) if information.max() <= 4 * step)
    top = step * np.ceil(information.max() / step)
    bins = abilities.groupby(abilities["theta"].clip(-REACH, REACH - ABILITY_BIN))["n"].sum()
    return {
        "line": LESSON.line(_THETA, information / top),
        "ticks": [(int(value), LESSON.y(value / top)) for value in np.arange(0, top + 1, step)],
        "bars": list(zip(LESSON.x(bins.index), LESSON.y(0.75 * bins / bins.max()), strict=True)),
        "bar_width": LESSON.x(ABILITY_BIN) - LESSON.x(0) - 1,
        "peak": float(_THETA[information.argmax()]),
    }
