"""Fits every exam and main lesson that has not been fitted, and scores its people."""

import numpy as np
import pandas as pd

from thetamart.digests import digest
from thetamart.irt.abilities import observed_curves, person_fit, relative_information, reliability, score_persons
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import pattern_order
from thetamart.settings import Settings
from thetamart.steps.fits import FitInput, ensure_fits, stored_fit
from thetamart.steps.scoring import calibration_scores, scored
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
    responses = FitInput.of(lesson, run.settings)
    (fit_id,) = ensure_fits(session, run, [responses])
    if not session.value("select converged from fits where fit_id = $1", fit_id):
        return fit_id, None
    items, model = stored_fit(session, fit_id)
    if not session.value("select 1 from fit_curves where fit_id = $1", fit_id):
        curves = observed_curves(model.recode(responses.scores), model, items.index)
        copy_frame(session, "fit_curves", curves, fit_id=fit_id)
    return fit_id, _score(session, run.settings, lesson, fit_id, model)


def _score(session: Session, settings: Settings, lesson: LessonResponses, fit_id: str, model: ItemModel) -> int:
    """The key of the lesson's abilities. Unlike a fit, they depend on who gave which responses."""
    policy, options = settings.scoring, settings.fit_options(lesson.lesson_id)
    scores = model.recode(scored(lesson, options, policy.omitted_in_scores, policy.not_reached_in_scores))
    # Running out of time is no unusual pattern, so person fit takes the responses as calibration does.
    as_calibrated = model.recode(calibration_scores(lesson, settings))
    scoring_id = digest(fit_id, settings.abilities, *(a.tobytes() for a in (lesson.person_keys, scores, as_calibrated)))
    scoring_key: int | None = session.value("select scoring_key from scorings where scoring_id = $1", scoring_id)
    if scoring_key is not None:
        return scoring_key

    # A matrix product's last digit depends on the row's position. Each pattern is scored once, in pattern
    # order, so that equal answers tie exactly and no digit depends on ids or the secret.
    both = np.hstack([scores, as_calibrated])
    order = pattern_order(both)
    is_new = np.r_[True, np.diff(both[order], axis=0).any(axis=1)]
    distinct, pattern = order[is_new], np.cumsum(is_new) - 1
    eap = abilities = score_persons(scores[distinct], model).take(pattern)
    if settings.abilities != "eap":
        abilities = score_persons(scores[distinct], model, settings.abilities).take(pattern)
    scoring = session.insert(
        "scorings", scoring_id=scoring_id, fit_id=fit_id, n_persons=len(scores), reliability=reliability(eap)
    )
    ranks = relative_information(model, pd.Index(lesson.content_ids, name="content_id"), abilities["theta"].to_numpy())
    copy_frame(session, "scoring_items", ranks.reset_index(), scoring_key=scoring.scoring_key)
    abilities["person_fit"] = person_fit(as_calibrated[distinct], model)[pattern]
    abilities["person_key"] = [key.hex() for key in lesson.person_keys[order].tolist()]
    copy_frame(session, "scoring_persons", abilities, scoring_key=scoring.scoring_key)
    return int(scoring.scoring_key)
