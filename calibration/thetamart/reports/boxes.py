"""Box plots whose numbers can be read back from the PDF's own geometry."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats
from matplotlib.colors import to_rgb
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Outline
from pypdf import PdfReader

from thetamart.irt.matrix import Floats

# Nothing else in the PDF is stroked in these two colours.
_BOX_COLOUR, _OUTLIER_COLOUR = "#1c2b3b", "#b4432a"
_HALF_WIDTH = 0.38


@dataclass(frozen=True)
class Box:
    """What a box claims to show, and where. A `lesson_id` of None pools a track's common lessons."""

    metric: str
    track: str
    year: int
    lesson_id: str | None
    axes: Axes

    def values_at(self, heights: list[float]) -> list[float]:
        """From points above the foot of the page to the axis's units. Valid once the page is saved."""
        page_height = 72 * self.axes.figure.bbox.height / self.axes.figure.dpi
        frame, (low, high) = self.axes.get_position(), self.axes.get_ylim()
        return [low + (height / page_height - frame.y0) / frame.height * (high - low) for height in heights]


def draw_box(axes: Axes, x: float, values: Floats, fill: tuple[float, ...]) -> None:
    """Whiskers end at the last value within 1.5 IQR of the box. Every value beyond is a dot."""
    (stats,) = boxplot_stats(values)
    left, right = x - _HALF_WIDTH, x + _HALF_WIDTH
    q1, median, q3, low, high = (stats[name] for name in ("q1", "med", "q3", "whislo", "whishi"))
    box = _strokes(
        [(left, q1), (right, q1), (right, q3), (left, q3), (left, q1)],
        [(left, median), (right, median)],
        [(x, q1), (x, low)],
        [(x, q3), (x, high)],
    )
    axes.add_patch(PathPatch(box, facecolor=fill, edgecolor=_BOX_COLOUR, linewidth=0.9, zorder=3))
    if len(stats["fliers"]):
        dots = _strokes(*([(x - 0.001, y), (x + 0.001, y)] for y in sorted(stats["fliers"])))
        axes.add_patch(PathPatch(dots, fill=False, edgecolor=_OUTLIER_COLOUR, linewidth=3, capstyle="round", zorder=3))


def _strokes(*lines: list[tuple[float, float]]) -> Outline:
    outline = Outline.make_compound_path(*map(Outline, lines))
    outline.should_simplify = False
    return outline


def read_boxes(path: Path) -> list[list[float]]:
    """In drawing order, the heights of each box's low whisker, quartiles, high whisker and outliers."""
    boxes: list[list[float]] = []
    for colour, heights in _stroked_paths(path):
        if np.allclose(colour, to_rgb(_BOX_COLOUR), atol=1e-4):
            boxes.append([heights[position] for position in (8, 0, 5, 2, 10)])
        elif np.allclose(colour, to_rgb(_OUTLIER_COLOUR), atol=1e-4):
            boxes[-1] += heights[::2]
    return boxes


def _stroked_paths(path: Path) -> Iterator[tuple[list[float], list[float]]]:
    for page in PdfReader(path).pages:
        colours, heights = [[0.0] * 3], []
        contents = page.get_contents()
        for operands, operator in contents.operations if contents is not None else ():
            if operator == b"q":
                colours.append(colours[-1])
            elif operator == b"Q":
                colours.pop()
            elif operator in (b"RG", b"G"):
                colours[-1] = [float(operand) for operand in operands]
            elif operator in (b"m", b"l"):
                heights.append(float(operands[1]))
            elif operator in (b"S", b"B", b"f", b"n"):
                if heights and operator in (b"S", b"B"):
                    yield colours[-1], heights
                heights = []
