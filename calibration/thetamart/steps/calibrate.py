"""Fits every exam and main lesson that has not been fitted, and scores its people."""

import pandas as pd

from thetamart.digests import digest
from thetamart.irt.abilities import observed_curves, relative_information, reliability, score_persons
from thetamart.irt.matrix import pattern_order
from thetamart.steps.fits import FitInput, ensure_fits, scored
from thetamart.steps.step import StepSession
from thetamart.warehouse import history
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.marts import AllMarts, LessonResponses, read_lessons
from thetamart.warehouse.runs import Run, current_run
from thetamart.warehouse.session import Session


def calibrate(session: StepSession, marts: AllMarts) -> str:
    run = current_run(session)
    history.store_exams(session, marts)
    exams = history.uncalibrated_exams(session, marts, run)
    for exam in exams:
        for lesson in read_lessons(session, marts, exam.exam_key):
            fit_id, scoring_key = _calibrate_lesson(session, run, lesson)
            session.insert(
                "calibrations",
                fingerprint=exam.fingerprint,
                calibration_key=run.calibration_key,
                lesson_id=lesson.lesson_id,
                fit_id=fit_id,
                scoring_key=scoring_key,
            )
        history.store_group_scores(session, marts, exam, run)
    if exams:
        session.execute("analyze calibrations, fits, fit_items, fit_curves, scorings, scoring_items, scoring_persons")
    n_fits, n_refused = session.rows(
        "select count(*) as n, count(*) filter (where not converged) from fits where run_id = $1", run.run_id
    )[0]
    return f"{n_fits} new fits" + (f", {n_refused} of them not estimable" if n_refused else "")


def _calibrate_lesson(session: Session, run: Run, lesson: LessonResponses) -> tuple[str, int | None]:
    """The lesson's fit id, and its scoring key if it is estimable."""
    responses = FitInput.of(lesson, run.settings.scoring)
    (fit_id,) = ensure_fits(session, run, [responses])
    items = history.stored_items(session, fit_id)
    if not items["used_in_scores"].any():
        return fit_id, None
    if not session.value("select 1 from fit_curves where fit_id = $1", fit_id):
        copy_frame(session, "fit_curves", observed_curves(responses.scores, items), fit_id=fit_id)
    return fit_id, _score(session, run, lesson, fit_id, items)


def _score(session: Session, run: Run, lesson: LessonResponses, fit_id: str, items: pd.DataFrame) -> int:
    """The key of the lesson's abilities. Unlike a fit, they depend on who gave which responses."""
    policy = run.settings.scoring
    scores = scored(lesson, policy.omitted_in_scores, policy.not_reached_in_scores)
    scoring_id = digest(fit_id, lesson.person_keys.tobytes(), scores.tobytes())
    scoring_key: int | None = session.value("select scoring_key from scorings where scoring_id = $1", scoring_id)
    if scoring_key is not None:
        return scoring_key

    order = pattern_order(scores)  # so that even the last digits do not depend on ids or the secret
    abilities = score_persons(scores[order], items)
    scoring = session.insert(
        "scorings",
        scoring_id=scoring_id,
        fit_id=fit_id,
        n_persons=len(scores),
        reliability=reliability(abilities),
    )
    ranks = relative_information(items, abilities["theta"].to_numpy()).rename_axis("content_id").reset_index()
    copy_frame(session, "scoring_items", ranks, scoring_key=scoring.scoring_key)
    abilities["person_key"] = [key.hex() for key in lesson.person_keys[order].tolist()]
    copy_frame(session, "scoring_persons", abilities, scoring_key=scoring.scoring_key)
    return int(scoring.scoring_key)
