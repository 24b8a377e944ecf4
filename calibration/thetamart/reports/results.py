"""One published run, as frames."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from thetamart.reports.wording import NOT_RANKED
from thetamart.warehouse.frames import read_frame
from thetamart.warehouse.identity import published_in_views
from thetamart.warehouse.session import Session

ABILITY_BIN = 0.25
METRICS = {"a": "discrimination (a)", "b": "difficulty (b)"}
NOT_LINKED = (
    "Not linked: each year has its own scale, with its students' mean ability at 0. "
    "A change may mean other questions or other students."
)


@dataclass(frozen=True)
class Study:
    """Lessons and questions have a `lesson` column: a name that is unique within its track."""

    n_requests: int
    n_distinct_fits: int
    n_failed_requests: int
    overview: pd.DataFrame
    lessons: pd.DataFrame
    questions: pd.DataFrame


@dataclass(frozen=True)
class MarkResults:
    cohorts: pd.DataFrame
    subjects: pd.DataFrame
    parameters: pd.DataFrame
    conversions: pd.DataFrame
    intervals: pd.DataFrame
    pairs: pd.DataFrame
    cuts: pd.DataFrame
    standing: pd.DataFrame  # students counted, by cohort


@dataclass(frozen=True)
class Results:
    run: Any
    audit: pd.DataFrame
    fits: pd.DataFrame
    items: pd.DataFrame
    thresholds: pd.DataFrame
    curves: pd.DataFrame
    reviews: pd.DataFrame
    flags: pd.DataFrame
    statistics: pd.DataFrame
    options: pd.DataFrame
    dif: pd.DataFrame
    decisions: pd.DataFrame
    abilities: pd.DataFrame  # people per exam, lesson and bin of standardised ability
    n_students: int
    checks: pd.DataFrame
    study: Study | None
    sweep: pd.DataFrame
    links: pd.DataFrame
    anchors: pd.DataFrame
    trends: pd.DataFrame
    linked_items: pd.DataFrame
    conversions: pd.DataFrame
    marks: MarkResults
    quarantined: pd.DataFrame
    cut_scores: pd.DataFrame


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def read_results(session: Session, run_id: int | None) -> Results:
    """The session must have the BI views on its search path."""
    run = published_in_views(session, run_id)

    def view(name: str, order: str) -> pd.DataFrame:
        frame = read_frame(session, f"select * from {name}_history where run_id = $1 order by {order}", run.run_id)
        return frame.drop(columns="run_id")

    study = None
    if not (lessons := view("study_lesson_means", "track, lesson_id, year")).empty:
        names = _distinct_names(lessons)
        counts = session.rows(
            """select count(*) as n, count(distinct fit_id) as fits, count(*) filter (where status != 'fitted')
               from study_requests_history where run_id = $1""",
            run.run_id,
        )[0]
        study = Study(
            n_requests=counts[0],
            n_distinct_fits=counts[1],
            n_failed_requests=counts[2],
            overview=view("study_track_overview", "track, year"),
            lessons=lessons.merge(names),
            questions=view("study_question_means", "track, lesson_id, year, content_id").merge(names),
        )
    return Results(
        run=run,
        audit=view("join_audit", "track, year, exam_id"),
        fits=view("fits", "track, year, exam_id, lesson_id"),
        items=view("item_parameters", "track, year, exam_id, lesson_id, position, content_id"),
        thresholds=view("item_thresholds", "exam_id, content_id, to_score"),
        reviews=view("lesson_reviews", "exam_id, lesson_id"),
        flags=view("item_flags", "exam_id, lesson_id, queue_position"),
        statistics=view("item_statistics", "exam_id, lesson_id, content_id"),
        options=view("item_options", "exam_id, content_id, option"),
        dif=view("item_dif", "exam_id, content_id, attribute, focal_group"),
        decisions=view("question_decisions", "exam_id, content_id"),
        curves=view("item_curves", "exam_id, content_id, theta"),
        abilities=read_frame(
            session,
            f"""select exam_id, lesson_id,
                    floor(theta / ability_sd / {ABILITY_BIN}) * {ABILITY_BIN} as theta, count(*) as n
                from person_scores_history join fits_history using (run_id, exam_id, lesson_id)
                where run_id = $1 and theta is not null group by 1, 2, 3 order by 3""",
            run.run_id,
        ),
        n_students=session.value(
            "select count(distinct (exam_id, person_key)) from person_scores_history where run_id = $1", run.run_id
        ),
        checks=read_frame(
            session,
            """select kind, check_name, count(distinct exam_id) as n_exams, count(distinct cohort) as n_cohorts
               from quality_checks
               where passed and run_id <= $1
                 and fingerprint in (
                     select fingerprint from join_audit_history where run_id = $1
                     union select fingerprint from cohorts_history where run_id = $1
                 )
               group by 1, 2 order by 1, 2""",
            run.run_id,
        ),
        study=study,
        sweep=view("study_sweep", "sample_size, content_id"),
        links=view("links", "track, lesson_id, year, exam_id, is_applied desc, method"),
        anchors=view("link_anchors", "track, lesson_id, year, exam_id, rmsd desc, content_id"),
        trends=view("link_trends", "track, lesson_id, year, exam_id"),
        linked_items=view("linked_item_parameters", "track, lesson_id, year, exam_id, content_id"),
        conversions=view("score_conversions", "track, lesson_id, year, exam_id, score"),
        quarantined=view("quarantined_exams", "exam_id"),
        cut_scores=view("cut_scores", "exam_id, lesson_id, cut_score"),
        marks=MarkResults(
            cohorts=view("cohorts", "cohort"),
            subjects=view("subject_summaries", "cohort, subject"),
            parameters=view("subject_parameters", "cohort, subject, stage desc"),
            conversions=view("mark_conversions", "cohort, subject, mark"),
            intervals=view("subject_intervals", "cohort, subject, stage, class_interval"),
            pairs=view("subject_pairs", "cohort, subject, other_subject"),
            cuts=view("editing_sensitivity", "cohort, editing_cut"),
            standing=read_frame(
                session,
                f"""select cohort, avg(aggregate_se) as aggregate_se, count(profile_flag) as over_1_sd,
                        count(*) filter (where profile_flag = 'over_2_sd') as over_2_sd,
                        {", ".join(f"count(*) filter (where reason = '{name}') as {name}" for name in NOT_RANKED)}
                    from student_ranks_history where run_id = $1 group by cohort""",
                run.run_id,
            ),
        ),
    )


def _distinct_names(lessons: pd.DataFrame) -> pd.DataFrame:
    """A pivot table merges labels that differ only in letter case, so those get their id too."""
    names = lessons[["track", "lesson_id", "lesson_name"]].drop_duplicates()
    is_shared = names.assign(lesson_name=names["lesson_name"].str.casefold()).duplicated(
        ["track", "lesson_name"], keep=False
    )
    numbered = names["lesson_name"] + " (" + names["lesson_id"] + ")"
    return names[["track", "lesson_id"]].assign(lesson=names["lesson_name"].mask(is_shared, numbered))
