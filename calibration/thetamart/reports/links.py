"""What the page shows of linking: for each lesson its graph, its trend and its anchors."""

from typing import Any

import numpy as np
import pandas as pd

from thetamart.reports.plots import Plot, round_ticks
from thetamart.reports.results import Results, records

_NODE_SPACING = 150
_MOST_YEAR_LABELS = 6


def linked_lessons(results: Results) -> list[dict[str, Any]]:
    """Lessons with a link come first, then those that came close."""
    lessons = []
    place = ["track", "lesson_id"]
    for key, links in results.links[results.links["is_applied"].astype(bool)].groupby(place, dropna=False):
        exams = records(links)
        anchors, trends, methods = (
            frame[frame["exam_id"].isin(links["exam_id"]) & (frame["lesson_id"] == key[1])]
            for frame in (results.anchors, results.trends, results.links.dropna(subset="slope"))
        )
        for exam in exams:
            own = anchors[anchors["exam_id"] == exam["exam_id"]]
            exam["set_aside"] = records(own[own["status"] != "kept"])
            exam["anchor_plot"] = _anchor_plot(own.dropna(subset=["b", "reference_b"]), exam)
            exam["methods"] = records(methods[methods["exam_id"] == exam["exam_id"]])
        lessons.append(
            {
                "track": key[0],
                "lesson_name": exams[0]["lesson_name"],
                "exams": exams,
                "n_linked": len(trends),
                "shares_something": not anchors.empty,
                "graph": _graph(exams),
                "trends": records(trends),
                "trend_plot": _trend_plot(trends),
            }
        )
    return sorted(lessons, key=lambda lesson: (not lesson["n_linked"], not lesson["shares_something"]))


def _graph(exams: list[dict[str, Any]]) -> dict[str, Any]:
    """Exams in a row. An arc is a link, or an attempt that failed although something was shared."""
    names = dict.fromkeys([*(e["compared_with"] for e in exams if e["bank_version"]), *(e["exam_id"] for e in exams)])
    x = {name: _NODE_SPACING * (number + 0.5) for number, name in enumerate(names)}
    by_name = {exam["exam_id"]: exam for exam in exams}
    arcs: list[dict[str, Any]] = [
        {"start": x[exam["compared_with"]], "end": x[exam["exam_id"]], "exam": exam}
        for exam in exams
        if exam["compared_with"] in x and exam["status"] != "nothing_shared"
    ]
    for arc in arcs:
        arc["height"] = 60 * (1 - 0.6 ** (abs(arc["end"] - arc["start"]) / _NODE_SPACING))
    nodes = [{"x": x[name], "name": name, "exam": by_name.get(name)} for name in names]
    return {"width": _NODE_SPACING * len(names), "nodes": nodes, "arcs": arcs}


def _anchor_plot(anchors: pd.DataFrame, exam: dict[str, Any]) -> dict[str, Any] | None:
    if anchors.empty:
        return None
    ticks = round_ticks(anchors[["b", "reference_b"]])
    plot, line = Plot(ticks, ticks), ""
    if exam["step_slope"] is not None:
        own = np.linspace(ticks[0], ticks[-1], 200)
        reference = exam["step_slope"] * own + exam["step_intercept"]
        ends = np.flatnonzero((reference >= ticks[0]) & (reference <= ticks[-1]))[[0, -1]]
        line = plot.line(reference[ends], own[ends])
    return {"plot": plot, "line": line, "anchors": records(anchors)}


def _trend_plot(trends: pd.DataFrame) -> dict[str, Any] | None:
    """Exams stand evenly spaced, since a year may have several or none."""
    if len(trends) < 2:
        return None
    trends = trends.fillna(
        dict.fromkeys(["b_change", "b_change_low", "b_change_high"], 0.0) if trends["b_change"].any() else {}
    )
    names = ["mean_theta", *["b_change"] * bool(trends["b_change"].notna().all())]
    ends = trends[[f"{name}_{end}" for name in names for end in ("low", "high")]]
    plot = Plot(np.arange(len(trends), dtype=float), round_ticks(ends), x_inset=24)
    labels = [row["year"] or row["exam_id"] for row in records(trends)]
    every = -(-len(labels) // _MOST_YEAR_LABELS)
    series = {
        name: {
            "x": plot.x(plot.x_ticks) + shift,
            **{end: plot.y(trends[name + end]) for end in ("", "_low", "_high")},
        }
        for name, shift in zip(names, (-4, 4), strict=False)
    }
    return {
        "plot": plot,
        "labels": [label if n % every == 0 else "" for n, label in enumerate(labels)],
        "series": series,
    }
