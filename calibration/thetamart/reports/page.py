"""The self-contained HTML page."""

from collections import defaultdict
from datetime import UTC
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from thetamart.irt.item_model import ItemModel
from thetamart.irt.stability import Z_95
from thetamart.reports import charts
from thetamart.reports.links import linked_lessons
from thetamart.reports.marks import cohorts
from thetamart.reports.results import METRICS, NOT_LINKED, Results, Study, records
from thetamart.reports.wording import EXCLUSIONS, FLAG_TITLES, LINK_METHODS, MODELS, REASONS
from thetamart.review.classical import FIFTHS


def write_page(results: Results, path: Path) -> None:
    environment = Environment(
        loader=PackageLoader("thetamart.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        whole=_formatter(",.0f"),
        decimal=_formatter("z.2f"),
        percent=_formatter(".0%"),
        tenths=_formatter("z.1f"),
        short=_formatter("z.6g"),
    )
    lessons = _lessons(results)
    queue = [(lesson, flag) for lesson in lessons for flag in lesson["flags"]]
    html = environment.get_template("page.html").render(
        run=results.run,
        extracted_at=results.run.extracted_at.astimezone(UTC),
        n_students=results.n_students,
        lessons=lessons,
        queue=sorted(queue, key=lambda pair: list(FLAG_TITLES).index(pair[1]["flag"])),
        n_flagged=len(results.flags.drop_duplicates(["exam_id", "content_id"])),
        decisions=records(results.decisions),
        quarantined=records(results.quarantined),
        flag_titles=FLAG_TITLES,
        reasons=REASONS,
        models=MODELS,
        audit=records(results.audit),
        exclusions={name: words for name, words in EXCLUSIONS.items() if results.audit[name].any()},
        checks=records(results.checks),
        study=results.study,
        tracks=_tracks(results.study) if results.study else [],
        sweep=_sweep(results.sweep),
        linked_lessons=linked_lessons(results),
        link_methods=LINK_METHODS,
        cohorts=cohorts(results.marks),
        metrics=METRICS,
        not_linked=NOT_LINKED,
        charts=charts,
        z=Z_95,
    )
    path.write_text(html, encoding="utf-8")


def _formatter(style: str) -> Any:
    return lambda value: "–" if pd.isna(value) else format(value, style).replace("-", "−")


def _grouped(frame: pd.DataFrame, column: str) -> dict[tuple[str, str], list[dict[Any, Any]]]:
    """The rows of each exam and lesson, or of each exam and content item."""
    groups = defaultdict(list)
    for row in records(frame):
        groups[row["exam_id"], row[column]].append(row)
    return groups


def _lessons(results: Results) -> list[dict[str, Any]]:
    by_lesson = {
        name: _grouped(getattr(results, name), "lesson_id")
        for name in ("items", "reviews", "flags", "abilities", "cut_scores")
    }
    details = ("statistics", "flags", "options", "dif", "thresholds", "curves")
    by_item = {name: _grouped(getattr(results, name), "content_id") for name in details}
    lessons = records(results.fits)
    for number, lesson in enumerate(lessons, 1):
        own = {name: rows[lesson["exam_id"], lesson["lesson_id"]] for name, rows in by_lesson.items()}
        lesson.update(
            anchor=f"lesson-{number}",
            questions=own["items"],
            flags=own["flags"],
            cuts=own["cut_scores"],
            review=next(iter(own["reviews"]), None),
        )
        for position, item in enumerate(own["items"], 1):
            item["number"] = f"{number}-{position}"
            item.update({name: rows[item["exam_id"], item["content_id"]] for name, rows in by_item.items()})
            for option in item["options"]:
                option["line"] = charts.option_line([option[name] for name in FIFTHS])
        if lesson["converged"]:
            _draw(lesson, pd.DataFrame(own["abilities"]))
    return lessons


def _draw(lesson: dict[str, Any], abilities: pd.DataFrame) -> None:
    items = pd.DataFrame(lesson["questions"]).set_index("content_id")
    thresholds = [row for item in lesson["questions"] for row in item["thresholds"]]
    model = ItemModel.from_tables(
        items, pd.DataFrame(thresholds, [row["content_id"] for row in thresholds]), lesson["ability_sd"]
    )
    share_seen = items["n"].to_numpy(float)[model.columns] / lesson["n_persons"]
    lesson["chart"] = charts.information_chart(model, share_seen, abilities)
    for column, line in zip(model.columns, charts.item_lines(model), strict=True):
        item = lesson["questions"][column]
        bands, shares = (np.array([row[name] for row in item["curves"]]) for name in ("theta", "proportion_correct"))
        item["curve"] = {"line": line, "dots": charts.item_dots(bands / model.ability_sd, shares)}


def _tracks(study: Study) -> list[dict[str, Any]]:
    """Per track: its years, and a row by year for the whole track and for each lesson."""
    tracks = []
    for track, overview in study.overview.groupby("track"):
        lessons = study.lessons[study.lessons["track"] == track]
        tracks.append(
            {
                "name": track,
                "overview": {row["year"]: row for row in records(overview)},
                "lessons": {
                    name: {row["year"]: row for row in records(own)}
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
