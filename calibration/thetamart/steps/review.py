"""Reviews every exam and main lesson that has a fit and has not been reviewed under these cuts."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from thetamart.irt.matrix import MISSING, pattern_order
from thetamart.review.classical import NO_ANSWER, Choices
from thetamart.review.reviewing import Review, review_scores
from thetamart.steps.fits import stored_fit
from thetamart.steps.scoring import calibration_scores
from thetamart.steps.step import StepSession
from thetamart.warehouse.frames import copy_frame, read_frame
from thetamart.warehouse.marts import LessonResponses, Marts, read_lessons
from thetamart.warehouse.runs import Run, current_run, settings_of_exam
from thetamart.warehouse.session import Session


def review(session: StepSession, marts: Marts) -> str:
    run = current_run(session)
    pending = {
        (row.exam_key, row.lesson_id): row
        for row in session.rows(
            """select exam_key, lessons.* from extracted_fingerprints join run_lessons as lessons using (fingerprint)
               left join reviews using (fingerprint, review_key, lesson_id)
               where run_id = $1 and scoring_key is not null and review_number is null""",
            run.run_id,
        )
    }
    places, n_flags = deque[Any](), 0

    def tasks() -> Iterator[tuple[Any, ...]]:
        for exam_key in sorted({exam_key for exam_key, _ in pending}):
            query = f"select uuid_send(person_key) as person, attribute, value from {marts.groups} where exam_key = $1"
            attributes = read_frame(session, query, exam_key).pivot(index="person", columns="attribute", values="value")
            for lesson in read_lessons(session, marts, exam_key, run.settings):
                if place := pending.get((exam_key, lesson.lesson_id)):
                    places.append(place)
                    yield _arguments(session, run, place, lesson.population(), attributes)

    for found in session.workers.map(_review, tasks()):
        _store(session, run, places.popleft(), found)
        n_flags += len(found.flags)
    if pending:
        session.execute("analyze reviews, review_items, review_options, review_pairs, review_dif, review_flags")
    return f"{len(pending)} lessons reviewed, {n_flags} flags"


def _arguments(
    session: Session, run: Run, place: Any, lesson: LessonResponses, attributes: pd.DataFrame
) -> tuple[Any, ...]:
    """Those of review_scores. They hold no pseudonym, since a worker may be another machine."""
    scores = calibration_scores(lesson, settings_of_exam(session, run, place.settings_run_id))
    order = pattern_order(scores)  # so that the simulations do not depend on ids or the secret
    groups = attributes.reindex(lesson.person_keys[order].tolist()).reset_index(drop=True)
    keys = [{part.strip() for part in (key or "").upper().split("|")} - {""} for key in lesson.answer_keys]
    choices = _choices(lesson, scores == MISSING, order)
    return scores[order], *stored_fit(session, place.fit_id), groups, run.settings.review_cuts, choices, keys


def _review(arguments: tuple[Any, ...]) -> Review:
    return review_scores(*arguments)


def _choices(lesson: LessonResponses, is_missing: np.ndarray, order: np.ndarray) -> Choices:
    labels, codes = np.unique(
        [(answer.chosen_option or "").upper() or NO_ANSWER for answer in lesson.answers], return_inverse=True
    )
    return Choices(
        np.where(is_missing, -1, codes.astype(np.min_scalar_type(-len(labels)))[lesson.cells])[order], labels.tolist()
    )


def _store(session: Session, run: Run, place: Any, found: Review) -> None:
    facts = ("alpha", "mean_q3", "eigenvalue", "simulated_eigenvalue", "is_multidimensional")
    row = session.insert(
        "reviews",
        fingerprint=place.fingerprint,
        review_key=place.review_key,
        lesson_id=place.lesson_id,
        n_unusual_persons=int((found.person_fit < run.settings.review.person_fit).sum()),
        notes=" ".join(found.notes) or None,
        **{name: None if (value := getattr(found, name)) != value else value for name in facts},
    )
    items = found.items.drop(columns="n").rename_axis("item").reset_index()
    tables = {"items": items, "options": found.options, "pairs": found.pairs, "dif": found.dif, "flags": found.flags}
    for name, table in tables.items():
        named = table.rename(columns={"item": "content_id", "other_item": "other_content_id"})
        copy_frame(session, f"review_{name}", named, review_number=row.review_number)
