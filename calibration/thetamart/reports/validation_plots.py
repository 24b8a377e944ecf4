"""Plots of the estimator's experiments."""

from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from thetamart.reports.pdf import A4_LANDSCAPE, STYLE
from thetamart.validation.recovery import SIZES

# parameter, column, title, and the value that a perfect estimator would have
_PANELS = [
    ("a", "ratio", "slope: mean estimate / truth", 1),
    ("a", "regression", "slope: regression of estimate on truth", 1),
    ("a", "coverage", "slope: coverage of the 95% interval", 0.95),
    ("a", "rmse", "slope: RMSE", 0),
    ("b", "bias", "difficulty: bias", 0),
    ("b", "rmse", "difficulty: RMSE", 0),
    ("b", "coverage", "difficulty: coverage of the 95% interval", 0.95),
    ("b", "boundary", "share of boundary cases", 0),
]
_MARKERS = "osD^v<>ph*"
_LESSONS_PER_PAGE = 12


def _finish(pdf: PdfPages, page: Figure, title: str) -> None:
    handles = {
        label: handle for axes in page.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    page.legend(list(handles.values()), list(handles), loc="outside lower center", ncols=7, frameon=False)
    page.suptitle(title, weight="bold")
    page.savefig(pdf, format="pdf")  # type: ignore[arg-type]


def _looks(table: pd.DataFrame) -> dict[str, dict[str, Any]]:
    names = table["candidate"].unique()
    return {
        name: {"label": name, "color": f"C{n}", "marker": _MARKERS[n % 10], "markersize": 4}
        for n, name in enumerate(names)
    }


def plot_recovery(summary: pd.DataFrame, path: Path) -> None:
    looks, is_size = _looks(summary), summary["scenario"].isin([scenario.name for scenario in SIZES])
    with matplotlib.style.context(["default", STYLE]), PdfPages(path) as pdf:
        for rows, line, title in (
            (
                summary[is_size],
                "-",
                "Recovery against N (synthetic data). A prior that is too narrow ties the slopes to N.",
            ),
            (summary[~is_size], "", "Recovery at N = 2,000 with one thing changed (synthetic data)"),
        ):
            page, names = Figure(figsize=A4_LANDSCAPE, layout="constrained"), list(rows["scenario"].unique())
            for axes, (parameter, column, heading, ideal) in zip(page.subplots(2, 4).flat, _PANELS, strict=True):
                axes.axhline(ideal, color="black", linewidth=0.6)
                for n, (candidate, look) in enumerate(looks.items()):
                    own = rows[(rows["candidate"] == candidate) & (rows["parameter"] == parameter)]
                    nudge = 0 if line else 0.6 * (n / len(looks) - 0.5)
                    axes.plot(
                        [names.index(name) + nudge for name in own["scenario"]], own[column], linestyle=line, **look
                    )
                axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
                axes.set_title(heading, size=9)
            _finish(pdf, page, title)


def plot_calibration(curves: pd.DataFrame, path: Path) -> None:
    looks, lessons = _looks(curves), list(curves.groupby(["exam_id", "lesson_id"]))
    with matplotlib.style.context(["default", STYLE]), PdfPages(path) as pdf:
        for start in range(0, len(lessons), _LESSONS_PER_PAGE):
            page, some = Figure(figsize=A4_LANDSCAPE, layout="constrained"), lessons[start : start + _LESSONS_PER_PAGE]
            n_rows = int(np.sqrt(len(some)))
            for number, ((exam_id, lesson_id), own) in enumerate(some, 1):
                axes = page.add_subplot(n_rows, -(-len(some) // n_rows), number)
                axes.axhline(0, color="black", linewidth=0.6)
                for candidate, points in own[own["n"] >= 50].groupby("candidate", sort=False):
                    axes.plot(points["predicted"], points["observed"] - points["predicted"], **looks[str(candidate)])
                axes.set(xlim=(0, 1), xlabel="predicted share of the marks", ylabel="observed less predicted")
                axes.set_title(f"{exam_id}\n{lesson_id}", size=9)
            _finish(pdf, page, "Calibration on held-out answers. A well-calibrated candidate stays near zero.")
