"""Fits every exam and main lesson that has not been fitted, and scores its people."""

from typing import Any

import numpy as np
import pandas as pd

from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.irt.abilities import observed_curves, person_fit, relative_information, reliability, score_persons
from thetamart.irt.item_model import ItemModel
from thetamart.settings import Settings
from thetamart.steps.fits import FitInput, ensure_fits, stored_fit
from thetamart.steps.scoring import calibration_scores, person_scores
from thetamart.steps.step import StepSession
from thetamart.warehouse import history
from thetamart.warehouse.frames import copy_frame, read_frame
from thetamart.warehouse.marts import AllMarts, LessonResponses, read_lessons
from thetamart.warehouse.runs import Run, current_run, frozen_lesson, settings_of_exam
from thetamart.warehouse.session import Session

_MEASURES = ["theta", "theta_se", "person_fit"]


def calibrate(session: StepSession, marts: AllMarts) -> str:
    run = current_run(session)
    history.store_exams(session, marts)
    exams = history.uncalibrated_exams(session, marts, run)
    for exam in exams:
        if exam.freeze_id:
            _require_same_questions(session, exam)
        lessons = list(read_lessons(session, marts, exam.exam_key, run.settings))
        pools = [FitInput.of(lesson, run.settings) for lesson in lessons]
        for lesson, pool, fit_id in zip(lessons, pools, ensure_fits(session, run, pools, session.workers), strict=True):
            place = {
                "fingerprint": exam.fingerprint,
                "calibration_key": exam.calibration_key,
                "lesson_id": lesson.lesson_id,
            }
            session.insert("calibrations", **place, **_calibrate(session, run, exam, lesson, pool, fit_id))
        history.store_group_scores(session, marts, exam)
        history.store_pseudonyms(session, marts, exam)
    if exams:
        session.execute("analyze calibrations, fits, fit_items, fit_curves, scorings, scoring_items, scoring_persons")
    n_fits, n_refused = session.rows(
        "select count(*) as n, count(*) filter (where not converged) from fits where run_id = $1", run.run_id
    )[0]
    return f"{n_fits} new fits" + (f", {n_refused} of them not estimable" if n_refused else "")


def _calibrate(
    session: Session, run: Run, exam: Any, lesson: LessonResponses, pool: FitInput, pool_fit_id: str
) -> dict[str, object]:
    """The lesson's columns of the table calibrations."""
    frozen = frozen_lesson(session, exam.freeze_id, lesson.lesson_id)
    fit_id = frozen.fit_id if frozen else pool_fit_id
    left_out, earlier = np.where(lesson.in_population, None, "outside_population"), None  # type: ignore[call-overload]
    if frozen and frozen.scoring_key:
        query = "select uuid_send(person_key) as person, * from scoring_persons where scoring_key = $1"
        earlier = (
            read_frame(session, query, frozen.scoring_key).set_index("person").reindex(lesson.person_keys.tolist())
        )
        left_out = earlier["left_out"].astype(object).mask(earlier["scoring_key"].isna(), "after_freeze").to_numpy()
    row = {"fit_id": fit_id, "pool_fit_id": pool_fit_id, "pool_size": len(pool.scores)}
    row |= {f"n_{reason}": int((left_out == reason).sum()) for reason in ("outside_population", "after_freeze")}
    if not session.value("select converged from fits where fit_id = $1", fit_id):
        return row
    items, model = stored_fit(session, fit_id)
    if not frozen and not session.value("select 1 from fit_curves where fit_id = $1", fit_id):
        copy_frame(session, "fit_curves", observed_curves(model.recode(pool.scores), model, items.index), fit_id=fit_id)
    settings = settings_of_exam(session, run, exam.settings_run_id)
    return row | {"scoring_key": _score(session, run, settings, lesson, fit_id, model, left_out, earlier)}


def _score(
    session: Session,
    run: Run,
    settings: Settings,
    lesson: LessonResponses,
    fit_id: str,
    model: ItemModel,
    left_out: np.ndarray,
    frozen: pd.DataFrame | None,
) -> int:
    """The key of the lesson's abilities. Unlike a fit, they depend on who gave which responses."""
    scores, entered = model.recode(person_scores(lesson, settings)), pd.isna(left_out)
    # Running out of time is no unusual pattern, so person fit takes the responses as calibration does.
    as_calibrated = model.recode(calibration_scores(lesson, settings))
    arrays = lesson.person_keys, scores, as_calibrated
    reasons = [] if entered.all() else [entered.tobytes(), left_out[~entered].tolist()]
    scoring_id = digest(fit_id, run.estimator, settings.abilities, *(array.tobytes() for array in arrays), *reasons)
    if scoring_key := session.value("select scoring_key from scorings where scoring_id = $1", scoring_id):
        return int(scoring_key)

    eap = abilities = score_persons(scores, model)
    if settings.abilities != "eap":
        abilities = score_persons(scores, model, settings.abilities)
    abilities = abilities.assign(person_fit=person_fit(as_calibrated, model), left_out=left_out)
    if frozen is not None:
        # A matrix product's last digit depends on the other rows, and a frozen score may not move even by that.
        now, before = abilities[_MEASURES].to_numpy(), frozen[_MEASURES].to_numpy()
        abilities[_MEASURES] = np.where(np.abs(now - before) < 1e-9, before, now)
    described = entered if entered.any() else ~entered
    scoring = session.insert(
        "scorings", scoring_id=scoring_id, fit_id=fit_id, n_persons=len(scores), reliability=reliability(eap[described])
    )
    names = pd.Index(lesson.content_ids, name="content_id")
    ranks = relative_information(model, names, abilities["theta"].to_numpy()[described])
    copy_frame(session, "scoring_items", ranks.reset_index(), scoring_key=scoring.scoring_key)
    abilities["person_key"] = [key.hex() for key in lesson.person_keys.tolist()]
    copy_frame(session, "scoring_persons", abilities, scoring_key=scoring.scoring_key)
    return int(scoring.scoring_key)


def _require_same_questions(session: Session, exam: Any) -> None:
    """Another key or another set of questions would move everyone's score, under parameters that no longer hold."""
    changed = session.column(
        """with frozen as (
               select fingerprint from freezes join run_lessons using (run_id, exam_id) where freezes.freeze_id = $2
           )
           select content_id from exam_items
           where (fingerprint = $1 or fingerprint in (table frozen)) and $1 not in (table frozen)
           group by content_id, lesson_id, answer_key, max_score having count(*) = 1""",
        exam.fingerprint,
        exam.freeze_id,
    )
    if changed:
        raise Refusal(
            f"The exam {exam.exam_id} is frozen, and these questions were added, removed or rekeyed since: "
            f"{some_of(sorted(set(changed)))}. Undo that, or run thetamart unfreeze --exam {exam.exam_id}."
        )
