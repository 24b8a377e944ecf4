"""The self-contained HTML page."""

from datetime import UTC
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from thetamart.irt.stability import Z_95
from thetamart.reports import charts
from thetamart.reports.results import METRICS, NOT_LINKED, Results, Study
from thetamart.reports.wording import CONCERNS, EXCLUSIONS


def write_page(results: Results, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader("thetamart.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(whole=_formatter(",.0f"), decimal=_formatter("z.2f"), percent=_formatter(".0%"))
    lessons = _lessons(results)
    concerns = [(lesson, item) for lesson in lessons for item in lesson["questions"] if item["concern"]]
    html = environment.get_template("page.html").render(
        run=results.run,
        extracted_at=results.run.extracted_at.astimezone(UTC),
        n_students=results.n_students,
        lessons=lessons,
        concerns=sorted(concerns, key=lambda pair: list(CONCERNS).index(pair[1]["reason"])),
        audit=_records(results.audit),
        exclusions={name: words for name, words in EXCLUSIONS.items() if results.audit[name].any()},
        checks=_records(results.checks),
        study=results.study,
        tracks=_tracks(results.study) if results.study else [],
        sweep=_sweep(results.sweep),
        metrics=METRICS,
        not_linked=NOT_LINKED,
        charts=charts,
        z=Z_95,
    )
    path.write_text(html, encoding="utf-8")


def _formatter(style: str) -> Any:
    return lambda value: "–" if pd.isna(value) else format(value, style).replace("-", "−")


def _records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _lessons(results: Results) -> list[dict[str, Any]]:
    place = ["exam_id", "lesson_id"]
    items, abilities = (dict(iter(frame.groupby(place))) for frame in (results.items, results.abilities))
    curves = results.curves.groupby(["exam_id", "content_id"]).indices
    theta, proportion = (results.curves[name].to_numpy(float) for name in ("theta", "proportion_correct"))
    lessons = _records(results.fits)
    for number, lesson in enumerate(lessons, 1):
        key = (lesson["exam_id"], lesson["lesson_id"])
        lesson["anchor"] = f"lesson-{number}"
        lesson["questions"] = _records(items[key])
        if lesson["converged"]:
            lesson["chart"] = charts.information_chart(items[key], lesson["n_persons"], abilities[key])
        for item in lesson["questions"]:
            item["concern"] = CONCERNS.get(item["reason"])
            if item["a"] is not None:
                rows = curves.get((item["exam_id"], item["content_id"]), [])
                item["curve"] = charts.item_curve(item["a"], item["d"], theta[rows], proportion[rows])
    return lessons


def _tracks(study: Study) -> list[dict[str, Any]]:
    """Per track: its years, and a row by year for the whole track and for each lesson."""
    tracks = []
    for track, overview in study.overview.groupby("track"):
        lessons = study.lessons[study.lessons["track"] == track]
        tracks.append(
            {
                "name": track,
                "overview": {row["year"]: row for row in _records(overview)},
                "lessons": {
                    name: {row["year"]: row for row in _records(own)}
                    for name, own in lessons.groupby("lesson", sort=False)
                },
                "n_without_b": lessons["n_without_b"].sum(),
            }
        )
    return tracks


def _sweep(sweep: pd.DataFrame) -> dict[str, Any] | None:
    if sweep.empty:
        return None
    tables = {
        m: sweep.pivot(index="sample_size", columns="content_id", values=f"mean_{m}").dropna(axis=1) for m in METRICS
    }
    return {
        "exam_id": sweep["exam_id"].iloc[0],
        "lesson_name": sweep["lesson_name"].iloc[0],
        "sizes": tables["a"].index,
        "means": {metric: (table.shape[1], table.mean(axis=1).tolist()) for metric, table in tables.items()},
    }
