"""Reads forms from the history store, and appends links to it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from thetamart.linking.forms import PARAMETERS, Form
from thetamart.linking.outcomes import coverage, trend, true_score_conversions
from thetamart.linking.placing import Placement
from thetamart.warehouse.frames import copy_frame, read_items
from thetamart.warehouse.session import Session

BANK = "the bank"


def exam_form(session: Session, lesson: Any) -> Form:
    """`lesson` is a row of run_lessons."""
    fit = session.rows("select n_persons, ability_sd from fits where fit_id = $1", lesson.fit_id)[0]
    subtopics = session.rows(
        "select content_id, subtopics from exam_items where fingerprint = $1 and lesson_id = $2 and subtopics != '{}'",
        lesson.fingerprint,
        lesson.lesson_id,
    )
    tables = read_items(session, "select * from fit_{} where fit_id = $1", lesson.fit_id)
    return Form(lesson.exam_id, *tables, fit.ability_sd, fit.n_persons, lesson.content_scope, dict(subtopics))


def bank_form(session: Session, lesson: Any, like: Form) -> Form:
    """The banked questions in the exam's scope. Imported ids take the exam's spelling, whatever their case."""
    items, thresholds = read_items(
        session,
        """select own.* from link_{} as own join bank_items using (link_number, content_id)
           where track = $1 and lesson_id = $2 and content_scope is not distinct from $3""",
        lesson.track or "",
        lesson.lesson_id,
        lesson.content_scope,
    )
    unmatched = {name.casefold(): name for name in like.items.index.difference(items.index)}
    imported = set(session.column("select link_number from links where exam_id is null"))
    spelling = {
        name: unmatched.pop(name.casefold())
        for name in items.index[items["link_number"].isin(imported)].difference(like.items.index)
        if name.casefold() in unmatched
    }
    return Form(BANK, items.rename(spelling), thresholds.rename(spelling), scope=lesson.content_scope)


def store_link(session: Session, placement: Placement, base: Form | None, **facts: object) -> int:
    """`base` is the base exam's form on the common scale, if there is such an exam."""
    facts |= {"method": placement.method, "status": placement.status, "explanation": placement.explanation}
    for bridge in placement.path[:1]:
        facts |= {"compared_with": bridge.base.name, "design": bridge.design} | coverage(bridge)
        if placement.linked:
            step = placement.transformations[placement.method] if len(placement.path) == 1 else None
            step = step or bridge.by(placement.method if placement.method != "concurrent" else "stocking_lord")
            facts |= {"step_slope": step.slope, "step_intercept": step.intercept}
            facts["path"] = [placement.form.name, *(each.base.name for each in placement.path)]
    number = int(session.insert("links", **_nan_as_null(facts)).link_number)

    if placement.path and len(anchors := placement.path[0].anchors):
        copy_frame(session, "link_anchors", anchors.rename_axis("content_id").reset_index(), link_number=number)
    if placement.linked:
        session.copy(
            "link_constants",
            ("link_number", "method", "slope", "intercept", "slope_se", "intercept_se"),
            (
                (number, method, link.slope, link.intercept, *link.covariance.diagonal() ** 0.5)
                for method, link in placement.transformations.items()
            ),
        )
        session.insert("link_trends", link_number=number, **_nan_as_null(trend(placement, base)))
        store_parameters(session, number, placement.linked)
        if base and base.name != placement.form.name:
            copy_frame(session, "link_conversions", true_score_conversions(placement.linked, base), link_number=number)
    return number


def store_parameters(session: Session, link_number: int, form: Form) -> None:
    items = form.items[[*PARAMETERS, "reason", "used_in_scores"]]
    for table, frame in (
        ("link_items", items),
        ("link_thresholds", form.thresholds.drop(columns="fit_id", errors="ignore")),
    ):
        if len(frame):
            copy_frame(session, table, frame.rename_axis("content_id").reset_index(), link_number=link_number)


def linked_form(session: Session, lesson: Any, link_number: int) -> Form:
    own = exam_form(session, lesson)
    items, thresholds = read_items(session, "select * from link_{} where link_number = $1", link_number)
    return Form(own.name, own.items.assign(**items[PARAMETERS]), thresholds, own.ability_sd, own.n_persons)


def _nan_as_null(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: None if isinstance(value, float) and pd.isna(value) else value for name, value in values.items()}
