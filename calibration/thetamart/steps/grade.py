"""Puts every scored lesson that a reporting scale covers on that scale."""

from typing import Any

import pandas as pd
from psycopg.types.json import Jsonb

from thetamart.digests import digest
from thetamart.errors import Refusal, require_known
from thetamart.grading.classification import classification
from thetamart.grading.scores import Reporter
from thetamart.options import ReportingScale
from thetamart.steps.fits import stored_fit
from thetamart.steps.scoring import person_scores
from thetamart.steps.step import StepSession
from thetamart.warehouse.frames import copy_frame, read_frame
from thetamart.warehouse.marts import Marts, read_lesson
from thetamart.warehouse.runs import Run, current_run, frozen_lesson, settings_of_exam
from thetamart.warehouse.session import Session


def grade(session: StepSession, marts: Marts) -> str:
    run = current_run(session)
    lessons = session.rows("select * from run_lessons where run_id = $1 order by exam_id, lesson_id", run.run_id)
    for scale in run.settings.reporting:
        require_known("reporting", "current exam", scale.exams, (lesson.exam_id for lesson in lessons))
        require_known("reporting", "current lesson", scale.lessons, (lesson.lesson_id for lesson in lessons))
    if not session.value("select 1 from run_gradings where run_id = $1", run.run_id):
        rows = [
            (run.run_id, lesson.fingerprint, lesson.lesson_id, _grading(session, marts, run, lesson, scales[0]))
            for lesson in lessons
            if lesson.scoring_key
            and (scales := [each for each in run.settings.reporting if each.covers(lesson.exam_id, lesson.lesson_id)])
        ]
        session.copy("run_gradings", ("run_id", "fingerprint", "lesson_id", "grading_key"), rows)
    return f"{session.value('select count(*) from run_gradings where run_id = $1', run.run_id)} lessons reported"


def _grading(session: Session, marts: Marts, run: Run, lesson: Any, scale: ReportingScale) -> int:
    """Under a freeze, the link and the people that percentiles count are those of the frozen run."""
    frozen = frozen_lesson(session, lesson.freeze_id, lesson.lesson_id)
    reporter, scale_exam_id = Reporter(scale), lesson.exam_id
    if scale.linked:
        reporter, scale_exam_id = _linked_reporter(session, [frozen, lesson] if frozen else [lesson], scale)
    norm_key = (frozen or lesson).scoring_key
    numbers = scale.model_dump(mode="json", exclude={"exams", "lessons"})
    whole_id = digest(
        lesson.scoring_key, norm_key, numbers, reporter.link_slope, reporter.link_intercept, run.estimator
    )
    # A quarantined exam's responses are not read, so a new grading of it lacks accuracy and consistency.
    ids = [whole_id, *[digest(whole_id)] * lesson.is_quarantined]
    if key := session.value("select min(grading_key) from gradings where grading_id = any($1)", ids):
        return int(key)

    query = "select person_key, theta, theta_se from scoring_persons where scoring_key = $1"
    abilities = read_frame(session, query, lesson.scoring_key)
    norms = abilities if norm_key == lesson.scoring_key else read_frame(session, query, norm_key)
    results = reporter.results(abilities, norms["theta"].to_numpy())
    facts = {"scoring_key": lesson.scoring_key, "scale": Jsonb(numbers), "scale_exam_id": scale_exam_id}
    key = session.insert("gradings", grading_id=ids[-1], **facts).grading_key
    copy_frame(session, "grading_persons", results.assign(person_key=abilities["person_key"]), grading_key=key)

    cuts = pd.DataFrame({"cut_score": scale.cuts})
    cuts["share_reaching"] = [(results["score"].dropna() >= cut).mean() for cut in scale.cuts.values()]
    if scale.cuts and not lesson.is_quarantined:
        settings = settings_of_exam(session, run, lesson.settings_run_id)
        _, model = stored_fit(session, lesson.fit_id)
        scores = model.recode(person_scores(read_lesson(session, marts, lesson, settings), settings))
        cuts = cuts.join(classification(scores, model, settings.abilities, reporter))
    copy_frame(session, "grading_cuts", cuts.rename_axis("level").reset_index(), grading_key=key)
    return int(key)


def _linked_reporter(session: Session, versions: list[Any], scale: ReportingScale) -> tuple[Reporter, str | None]:
    """The first of these versions of the lesson that has a row in links decides."""
    for lesson in versions:
        for link in session.rows(
            """select * from run_links join links using (link_number)
               left join link_constants using (link_number, method)
               where run_id = $1 and fingerprint = $2 and lesson_id = $3""",
            lesson.run_id,
            lesson.fingerprint,
            lesson.lesson_id,
        ):
            if link.status == "linked":
                return Reporter(scale, link.slope, link.intercept), link.base_exam_id
            if link.exam_id != link.base_exam_id:
                raise Refusal(
                    f"The reporting scale is linked, but exam {lesson.exam_id}, lesson {lesson.lesson_id} is not. "
                    f"{link.explanation} Mend the link, or give this exam a scale of its own in the setting reporting."
                )
    return Reporter(scale), versions[0].exam_id
