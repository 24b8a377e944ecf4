"""What a command prints about the published run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from thetamart.reports.wording import FLAG_TITLES
from thetamart.warehouse.session import Session, Target

_MOST_LESSONS = 20
_MOST_FLAGS = 5


def print_summary(target: Target, exam_ids: Sequence[str] | None, sql_command: str = "thetamart sql") -> None:
    """Lesson by lesson for a few exams, and exam by exam for many."""
    console = Console(markup=False, highlight=False, soft_wrap=True)
    chosen = "($1::text[] is null or exam_id = any($1))"
    with Session(target, [target.schema]) as session:
        n_requests, n_fits = session.rows("select count(*) as n, count(distinct fit_id) from study_requests")[0]
        run_id = session.value("select run_id from runs")
        flags = session.rows(f"select * from item_flags where {chosen} order by queue_position, exam_id", exam_ids)
        query = f"select * from links where is_applied and exam_id is distinct from base_exam_id and {chosen}"
        links = session.rows(f"{query} order by exam_id, lesson_id", exam_ids)
        fits = session.rows(f"select * from fits where {chosen} order by exam_id, lesson_id", exam_ids)
        items = session.rows(
            f"select * from item_parameters where {chosen} order by exam_id, position, content_id", exam_ids
        )

    by_lesson = len(fits) <= _MOST_LESSONS
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    table.add_column("exam", overflow="fold")
    table.add_column("lesson" if by_lesson else "lessons", overflow="fold", justify="left" if by_lesson else "right")
    for heading in ("people", "left out", "questions", "stable", "reliability"):
        table.add_column(heading, justify="right", no_wrap=True)
    for exam_id, lesson_id in dict.fromkeys((fit.exam_id, fit.lesson_id if by_lesson else None) for fit in fits):
        own = [fit for fit in fits if fit.exam_id == exam_id and lesson_id in (None, fit.lesson_id)]
        labels = [item.stability for item in items if item.exam_id == exam_id and lesson_id in (None, item.lesson_id)]
        table.add_row(
            Text(exam_id),
            Text(lesson_id or str(len(own))),
            _span([fit.n_persons for fit in own], ","),
            _span([fit.n_invalid_score + fit.n_no_attempt + fit.n_no_estimable_response for fit in own], ","),
            str(len(labels)),
            str(labels.count("stable")),
            _span([fit.reliability for fit in own if fit.converged], ".2f"),
        )
    console.print(f"Run {run_id} is published.\n")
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
    console.print(f"Results are the views in the schema {target.schema}. For example:")
    console.print(f'  {sql_command} "select * from item_parameters"')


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
