"""The study's PDF: box plots, overview bars, histograms and the sample-size sweep."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, TypeVar

import matplotlib as mpl
import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from thetamart.reports.boxes import Box, draw_box
from thetamart.reports.results import METRICS, NOT_LINKED, Study

T = TypeVar("T")
_BOXES_PER_PAGE = 27
_PANELS_PER_PAGE = 5
_BLUE = "#3f76a8"
A4_LANDSCAPE = (11.69, 8.27)
STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # covers Persian; Matplotlib shapes right-to-left text itself
    "font.size": 9,
    "text.parse_math": False,  # a $ in a name is a dollar sign
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e4e7ea",
}
_WHISKERS = "Whiskers end at the last value within 1.5 IQR of the box, and every value beyond is a dot."


def write_pdf(study: Study | None, sweep: pd.DataFrame, run_id: int, path: Path) -> list[Box]:
    """Returns the boxes in the order in which they were drawn."""
    boxes: list[Box] = []
    with (
        mpl.style.context(["default", STYLE]),
        PdfPages(path, metadata={"Title": f"Equal-N study, run {run_id}"}) as pdf,
    ):
        pages = [*(_StudyPages(study, boxes).all() if study else ()), *([] if sweep.empty else [_sweep_page(sweep)])]
        for number, page in enumerate(pages, 1):
            page.text(0.97, 0.965, f"Run {run_id}, page {number} of {len(pages)}", ha="right", color="#555555")
            pdf.savefig(page)
    return boxes


def _page(title: str, caption: str, n_columns: int = 1, **sharing: Any) -> tuple[Figure, Any]:
    """A4 landscape, with a row of panels for a and one for b.

    A name belongs at the end of the title, where right-to-left text reorders nothing else.
    """
    page = Figure(figsize=A4_LANDSCAPE)
    page.text(0.07, 0.955, title, size=15, weight="bold")
    page.text(0.07, 0.025, "\n".join(fill(line, 160) for line in caption.splitlines()), va="bottom", linespacing=1.4)
    margins = {"left": 0.07, "right": 0.97, "top": 0.87, "bottom": 0.17, "hspace": 0.33, "wspace": 0.08}
    return page, page.subplots(2, n_columns, squeeze=False, gridspec_kw=margins, **sharing)


def _in_groups(values: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _left_out(questions: pd.DataFrame) -> str:
    n_a, n_b = (int(questions[f"mean_{metric}"].isna().sum()) for metric in METRICS)
    return f"Questions left out because some fit gave no value: {n_a} for a, {n_b} for b."


class _StudyPages:
    def __init__(self, study: Study, boxes: list[Box]) -> None:
        self.study, self.boxes = study, boxes
        self.sizes: dict[Any, int] = study.overview.groupby("track")["sample_size"].first().to_dict()
        self.years = study.overview.groupby("track")["year"].agg(list).to_dict()
        all_years = sorted(set(study.overview["year"]))
        self.shade = {y: mpl.colormaps["Blues"](0.22 + 0.4 * n / len(all_years)) for n, y in enumerate(all_years)}
        common = study.lessons.loc[study.lessons["is_common"], ["exam_id", "lesson_id"]]
        self.common = study.questions.merge(common)
        self.limits = {}
        for metric in METRICS:
            values = study.questions[f"mean_{metric}"].dropna()
            low, high = min([0, *values]), max([1, *values])
            self.limits[metric] = (low - 0.04 * (high - low), high + 0.04 * (high - low))

    def all(self) -> Iterator[Figure]:
        tracks, most_years = list(self.sizes), max(map(len, self.years.values()))
        per_page = max(1, _BOXES_PER_PAGE // most_years)
        for some in _in_groups(tracks, min(per_page, _PANELS_PER_PAGE)):
            yield self.box_page(
                "Overview: questions of each track, by year",
                "A box pools the questions of the lessons that a track has in every year, with equal weight per "
                "question, so its median need not match the track's bar.",
                [
                    (f"{fill(t, 28)}\nN = {self.sizes[t]:,}", t, None, self.common[self.common["track"] == t])
                    for t in some
                ],
            )
        for track in tracks:
            own = self.study.questions[self.study.questions["track"] == track]
            groups = [(fill(q["lesson"].iloc[0], 16), track, str(i), q) for i, q in own.groupby("lesson_id")]
            for lessons in _in_groups(groups, per_page):
                title = f"Lessons by year at N = {self.sizes[track]:,}, track {track}"
                yield self.box_page(title, "A box is one lesson and year, with equal weight per question.", lessons)
        yield from map(self.bar_page, _in_groups(tracks, _PANELS_PER_PAGE))
        for track in tracks:
            yield from (self.histogram_page(track, years) for years in _in_groups(self.years[track], _PANELS_PER_PAGE))

    def box_page(
        self, title: str, weighting: str, groups: Sequence[tuple[str, str, str | None, pd.DataFrame]]
    ) -> Figure:
        left_out = _left_out(pd.concat(questions for *_, questions in groups))
        caption = f"One value per question: its mean over the fits. {weighting} {_WHISKERS} {left_out}\n{NOT_LINKED}"
        page, panels = _page(title, caption)
        for (axes,), (metric, label) in zip(panels, METRICS.items(), strict=True):
            x, ticks = 0.0, {}
            for name, track, lesson_id, questions in groups:
                middle = x + (len(self.years[track]) - 1) / 2
                axes.text(
                    middle,
                    1.02,
                    name,
                    ha="center",
                    va="bottom",
                    transform=axes.get_xaxis_transform(),
                    visible=metric == "a",
                )
                for year in self.years[track]:
                    values = questions.loc[questions["year"] == year, f"mean_{metric}"].dropna().to_numpy(float)
                    if len(values):
                        draw_box(axes, x, values, self.shade[year])
                        self.boxes.append(Box(metric, track, year, lesson_id, axes))
                    ticks[x] = str(year)
                    x += 1
                x += 0.8
            axes.set(xlim=(-0.9, x - 0.9), ylim=self.limits[metric], ylabel=label)
            axes.set_xticks(list(ticks), list(ticks.values()), size=8 if len(ticks) < 20 else 7)
        return page

    def bar_page(self, tracks: Sequence[str]) -> Figure:
        caption = (
            "A bar is the mean of the lesson means, with equal weight for each lesson that the track has in every "
            f"year. A diamond is the median of those lesson means.\n{NOT_LINKED}"
        )
        page, panels = _page("Overview: mean of each track, by year", caption, len(tracks), sharey="row")
        for row, (metric, label) in zip(panels, METRICS.items(), strict=True):
            for axes, track in zip(row, tracks, strict=True):
                own = self.study.overview[self.study.overview["track"] == track]
                means, medians = (own[f"{kind}_{metric}"].to_numpy(float) for kind in ("mean", "median"))
                places = np.arange(len(own))
                axes.bar(places, np.nan_to_num(means), 0.6, color=[self.shade[year] for year in own["year"]])
                axes.plot(places, medians, "D", color="black", markersize=4)
                texts = ["no value" if np.isnan(mean) else f"mean {mean:z.2f}" for mean in means]
                axes.set_xticks(places, [f"{year}\n{text}" for year, text in zip(own["year"], texts, strict=True)])
                axes.axhline(0, color="black", linewidth=0.8)
                if metric == "a":
                    axes.set_title(
                        f"{fill(track, 28)}\n{own['n_lessons'].iloc[0]} lessons, N = {self.sizes[track]:,}", size=10
                    )
            row[0].set_ylabel(label)
        return page

    def histogram_page(self, track: str, years: Sequence[int]) -> Figure:
        own = self.study.questions[(self.study.questions["track"] == track) & self.study.questions["year"].isin(years)]
        caption = (
            "One value per question of every lesson: its mean over the fits. Bins are the same for all tracks and "
            f"years. The dashed line is the median. {_left_out(own)}\n{NOT_LINKED}"
        )
        title = f"Distribution of questions at N = {self.sizes[track]:,}, track {track}"
        page, panels = _page(title, caption, len(years), sharey="row", sharex="row")
        for row, (metric, label) in zip(panels, METRICS.items(), strict=True):
            edges = MaxNLocator(24).tick_values(*self.limits[metric])
            for axes, year in zip(row, years, strict=True):
                values = own.loc[own["year"] == year, f"mean_{metric}"].dropna().astype(float)
                axes.hist(values, edges, color=self.shade[year], edgecolor="white", linewidth=0.5)
                if len(values):
                    axes.axvline(values.median(), color="black", linestyle="--", linewidth=0.8)
                axes.set_xlabel(label)
                axes.set_title(f"{year}: {len(values)} questions", size=10)
            row[0].set_ylabel("questions")
            row[0].yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        return page


def _sweep_page(sweep: pd.DataFrame) -> Figure:
    first = sweep.iloc[0]
    caption = (
        "A thin line is one question: its mean over the fits at each N. The thick line is the mean of the questions "
        "that have a value at every N, with equal weight. Where it is level, N is not moving the estimates. "
        f"This compares no years: all samples come from the exam {first['exam_id']}."
    )
    page, panels = _page(f"Estimates against sample size, lesson {first['lesson_name']}", caption)
    for (axes,), (metric, label) in zip(panels, METRICS.items(), strict=True):
        table = sweep.pivot(index="sample_size", columns="content_id", values=f"mean_{metric}").astype(float)
        complete = table.dropna(axis=1)
        axes.plot(table, color=_BLUE, alpha=0.45, linewidth=0.7)
        axes.plot(
            complete.mean(axis=1),
            "o-",
            color="black",
            label=f"mean of {complete.shape[1]} of {table.shape[1]} questions",
        )
        axes.set(xscale="log", xlabel="people in each sample (N)", ylabel=label)
        axes.set_xticks(table.index, [f"{size:,}" for size in table.index])
        axes.minorticks_off()
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0)
    return page
