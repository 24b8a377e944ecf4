"""Fits every exam and main lesson that has not been fitted, and scores its people."""

import numpy as np
import pandas as pd

from thetamart.digests import digest
from thetamart.errors import NotEstimable, some_of
from thetamart.irt.abilities import relative_information, reliability, score_persons
from thetamart.irt.fitting import fit_scores, unestimated_items
from thetamart.irt.matrix import MISSING, Scores, pattern_order
from thetamart.options import ESTIMATOR_VERSION
from thetamart.settings import STATUSES, Treatment
from thetamart.steps.step import StepSession
from thetamart.warehouse import history
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.marts import LessonResponses, Marts, read_lessons
from thetamart.warehouse.runs import Run, current_run
from thetamart.warehouse.session import Session


def calibrate(session: StepSession, marts: Marts) -> str:
    run = current_run(session)
    history.store_exams(session, marts)
    exams = history.uncalibrated_exams(session, marts, run)
    for exam in exams:
        for lesson in read_lessons(session, marts, exam.exam_key):
            fit_id, items = _fit(session, run, lesson)
            session.insert(
                "calibrations",
                fingerprint=exam.fingerprint,
                calibration_key=run.calibration_key,
                lesson_id=lesson.lesson_id,
                fit_id=fit_id,
                scoring_key=_score(session, run, lesson, fit_id, items) if items["used_in_scores"].any() else None,
            )
        history.store_group_scores(session, marts, exam, run)
    if exams:
        session.execute("analyze calibrations, fits, fit_items, scorings, scoring_items, scoring_persons")
    n_fits, n_refused = session.rows(
        "select count(*) as n, count(*) filter (where not converged) from fits where run_id = $1", run.run_id
    )[0]
    return f"{n_fits} new fits" + (f", {n_refused} of them not estimable" if n_refused else "")


def _scores(lesson: LessonResponses, omitted: Treatment, not_reached: Treatment) -> Scores:
    value = {"correct": 1, "wrong": 0, "missing": MISSING}
    counts_as = {
        "omitted": omitted,
        "not_reached": not_reached,
        "not_presented": "missing",
        "partial": "wrong",
    }
    return np.array([value[counts_as.get(status, status)] for status in STATUSES], dtype=np.int8)[lesson.statuses]


def _fit(session: Session, run: Run, lesson: LessonResponses) -> tuple[str, pd.DataFrame]:
    """The fit's id and its items, computed only if the store does not have them."""
    policy, options = run.settings.scoring, run.settings.fit_options
    scores = _scores(lesson, policy.omitted_in_calibration, policy.not_reached_in_calibration)
    scores = scores[pattern_order(scores)]
    input_hash = digest(lesson.content_ids, lesson.part_marked, scores.tobytes())
    fit_id = digest(input_hash, options.model_dump(mode="json"), ESTIMATOR_VERSION)
    if (items := history.stored_items(session, fit_id)) is not None:
        return fit_id, items

    names = pd.Index(lesson.content_ids)
    facts: dict[str, object]
    try:
        if lesson.part_marked:
            raise NotEstimable(
                "part_marked",
                f"The 2PL needs right or wrong answers, and these questions have part marks: "
                f"{some_of(lesson.part_marked)}. Rescore them, or move them to a lesson of their own.",
            )
        fit = fit_scores(scores, names, options)
    except NotEstimable as refusal:
        items = unestimated_items(scores, names, refusal.reason)
        facts = {
            "status": refusal.reason,
            "explanation": refusal.message,
            "converged": False,
            "n_persons": len(scores),
        }
    else:
        items = fit.items
        facts = {"status": "fitted", "converged": True} | {
            name: getattr(fit, name) for name in ("n_persons", "log_likelihood", "iterations", "n_nodes")
        }
    history.store_fit(session, run, fit_id, options, items, input_hash=input_hash, **facts)
    return fit_id, items


def _score(session: Session, run: Run, lesson: LessonResponses, fit_id: str, items: pd.DataFrame) -> int:
    """The key of the lesson's abilities. Unlike a fit, they depend on who gave which responses."""
    policy = run.settings.scoring
    scores = _scores(lesson, policy.omitted_in_scores, policy.not_reached_in_scores)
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
