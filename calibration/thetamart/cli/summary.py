"""What a command prints about the published run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from thetamart.cli.terminal import plain_table
from thetamart.errors import some_of
from thetamart.reports.wording import FLAG_TITLES
from thetamart.warehouse.session import Session, Target

_MOST_LESSONS = 20
_MOST_FLAGS = 5


def print_summary(target: Target, names: Sequence[str] | None, sql_command: str = "thetamart sql") -> None:
    """Of the named exams and cohorts, or of all."""
    console = Console(markup=False, highlight=False, soft_wrap=True)
    with Session(target, [target.schema]) as session:
        session.plan_as_usual()
        console.print(f"Run {session.value('select run_id from runs')} is published.\n")
        for exam in session.rows("select * from quarantined_exams order by exam_id"):
            shown = (
                f"Its results are those of run {exam.results_run_id}." if exam.results_run_id else "It has no results."
            )
            console.print(f"Quarantined: exam {exam.exam_id} ({exam.reason}). {shown}\n")
        has_exams = _print_exams(console, session, names)
        _print_cohorts(console, session, names)
        query = "select distinct exam_id from fits where not converged and exam_id != all($1) order by 1"
        if others := names and session.column(query, names):
            console.print(
                f"Other exams with a lesson that is not estimable: {some_of(others)}. The view fits says why."
            )
    console.print(f"Results are the views in the schema {target.schema}. For example:")
    console.print(f'  {sql_command} "select * from {"item_parameters" if has_exams else "mark_conversions"}"')


def print_held(target: Target) -> None:
    with Session(target) as session:
        run_id = session.value("select max(run_id) from checked_runs")
    print(f"Run {run_id} passed every check, and is held. The views are unchanged.")
    print(f"See what it changes with thetamart diff, and release it with thetamart publish {run_id}.")


def _print_cohorts(console: Console, session: Session, names: Sequence[str] | None) -> None:
    for cohort in session.rows(
        "select * from cohorts where $1::text[] is null or cohort = any($1) order by cohort", names
    ):
        subjects = session.rows("select * from subject_summaries where cohort = $1 order by subject", cohort.cohort)
        scaled = [subject for subject in subjects if subject.status == "scaled"]
        if scaled and names:
            table = plain_table(["subject"], ["students", "mean mark", "mean measurement"])
            for subject in scaled:
                means = (
                    _span([mean] * (mean is not None), ".1f") for mean in (subject.mark_mean, subject.measurement_mean)
                )
                table.add_row(Text(subject.subject), f"{subject.n_students:,}", *means)
            console.print(table, "", soft_wrap=False)
        console.print(
            f"Cohort {cohort.cohort}: {len(scaled)} of {len(subjects)} subjects are scaled. {cohort.n_ranked:,} of "
            f"{cohort.n_students:,} students are ranked, {cohort.n_provisional:,} of them provisionally.",
            soft_wrap=False,
        )
        for subject in (subject for subject in subjects if subject.status != "scaled"):
            console.print(f"Not scaled: {subject.subject}. {subject.explanation}", soft_wrap=False)


def _print_exams(console: Console, session: Session, exam_ids: Sequence[str] | None) -> bool:
    """Lesson by lesson for a few exams, and exam by exam for many. Returns whether there are any."""
    chosen = "($1::text[] is null or exam_id = any($1))"
    if not (fits := session.rows(f"select * from fits where {chosen} order by exam_id, lesson_id", exam_ids)):
        return False
    n_requests, n_fits = session.rows("select count(*) as n, count(distinct fit_id) from study_requests")[0]
    flags = session.rows(f"select * from item_flags where {chosen} order by queue_position, exam_id", exam_ids)
    query = f"select * from links where is_applied and exam_id is distinct from base_exam_id and {chosen}"
    links = session.rows(f"{query} order by exam_id, lesson_id", exam_ids)
    items = session.rows(f"select exam_id, lesson_id, stability from item_parameters where {chosen}", exam_ids)

    by_lesson = len(fits) <= _MOST_LESSONS
    figures = ["people", "left out", "questions", "stable", "reliability"]
    table = plain_table(["exam", "lesson"], figures) if by_lesson else plain_table(["exam"], ["lessons", *figures])
    for exam_id, lesson_id in dict.fromkeys((fit.exam_id, fit.lesson_id if by_lesson else None) for fit in fits):
        own = [fit for fit in fits if fit.exam_id == exam_id and lesson_id in (None, fit.lesson_id)]
        labels = [item.stability for item in items if item.exam_id == exam_id and lesson_id in (None, item.lesson_id)]
        table.add_row(
            Text(exam_id),
            Text(lesson_id or str(len(own))),
            _span([fit.n_persons for fit in own], ","),
            _span(
                [
                    fit.n_invalid_score + fit.n_no_attempt + fit.n_no_estimable_response + fit.n_outside_population
                    for fit in own
                ],
                ",",
            ),
            str(len(labels)),
            str(labels.count("stable")),
            _span([fit.reliability for fit in own if fit.converged], ".2f"),
        )
    console.print(table, "", soft_wrap=False)
    for fit in fits:
        if not fit.converged:
            console.print(f"Not estimable: exam {fit.exam_id}, lesson {fit.lesson_id}. {fit.explanation}")
        elif fit.is_prior_dominated:
            console.print(f"The prior outweighs the data in exam {fit.exam_id}, lesson {fit.lesson_id}.")
    flags.sort(key=lambda flag: list(FLAG_TITLES).index(flag.flag))
    for flag in flags[:_MOST_FLAGS]:
        exam = f" of {flag.exam_id}" if len({fit.exam_id for fit in fits}) > 1 else ""
        console.print(f"{FLAG_TITLES[flag.flag]}: {flag.content_id}{exam}. {flag.evidence}", soft_wrap=False)
    if len(flags) > _MOST_FLAGS:
        console.print(f"{len(flags) - _MOST_FLAGS:,} more flags are in the view item_flags.")
    if n_requests:
        console.print(f"Equal-N study: {n_requests:,} requests, {n_fits:,} distinct fits. Its means are not linked.")
    for line in _link_lines(links):
        console.print(line, soft_wrap=False)
    return True


def _link_lines(links: list[Any]) -> list[str]:
    if len(links) > _MOST_FLAGS:
        statuses = Counter(link.status.replace("_", " ") for link in links)
        return [f"Links to earlier years: {', '.join(f'{n} {status}' for status, n in statuses.most_common())}."]
    return [
        f"Exam {link.exam_id}, lesson {link.lesson_id}"
        + (
            f": {link.explanation} Linked mean ability: {link.intercept:+.2f} (SE {link.intercept_se:.2f})."
            if link.status == "linked"
            else f" is not linked ({link.status}). {link.explanation}"
        )
        for link in links
    ]


def _span(values: list[float], style: str) -> str:
    ends = dict.fromkeys(format(pick(values), style) for pick in (min, max) if values)
    return "-".join(ends) or "none"
