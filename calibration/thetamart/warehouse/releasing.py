"""Approval and freezes: what people decide about runs that have passed every check."""

from collections.abc import Sequence
from typing import Any

from thetamart.errors import Refusal, some_of
from thetamart.warehouse.runs import published_run, published_run_id
from thetamart.warehouse.session import Session


def list_runs(session: Session) -> list[Any]:
    """From the latest. A run that failed a check or was interrupted is unfinished."""
    return session.rows(
        """select run_id, extracted_at, source_version, published_by,
                  case when run_id = $1 then 'published'
                       when is_held is null and published_by is not null then 'pruned'
                       when published_by is not null then 'replaced'
                       when is_held then 'held' else 'unfinished' end as state
           from runs left join checked_runs using (run_id) left join (
               select distinct on (run_id) run_id, published_by from publications order by run_id, publication_id desc
           ) as latest using (run_id)
           order by run_id desc""",
        published_run_id(session),
    )


def require_checked(session: Session, run_id: int) -> None:
    checked = session.column("select run_id from checked_runs order by run_id desc")
    if run_id not in checked:
        raise Refusal(
            f"Run {run_id} does not exist, or did not pass every check. Those that did: {some_of(checked) or 'none'}."
        )


def publish_run(session: Session, run_id: int, by: str, reason: str | None) -> str:
    require_checked(session, run_id)
    if run_id == (before := published_run_id(session)):
        return f"Run {run_id} is already the published run."
    require_freezes_hold(session, run_id)
    session.insert("publications", run_id=run_id, published_by=by, reason=reason)
    line = f"Run {run_id} is published{f' in place of run {before}' * bool(before)}, by {by}."
    if not session.value("select (settings ->> 'hold_publication')::boolean from runs order by run_id desc limit 1"):
        line += "\nThe next build will publish over it, unless you set hold_publication."
    return line


def require_freezes_hold(session: Session, run_id: int) -> None:
    """A run from before a freeze may have other parameters than the frozen ones."""
    moved = session.column(
        """select '--exam ' || exam_id from freezes_in_force join run_lessons as frozen using (run_id, exam_id)
           join run_lessons as own using (exam_id, lesson_id) where own.run_id = $1 and own.fit_id != frozen.fit_id
           union
           select '--cohort ' || cohort from freezes_in_force join run_cohorts as frozen using (run_id, cohort)
           join run_cohorts as own using (cohort) where own.run_id = $1
             and (select count(distinct scaling_key) from rankings
                  where ranking_key in (own.ranking_key, frozen.ranking_key)) > 1""",
        run_id,
    )
    if moved:
        raise Refusal(
            f"Run {run_id} has other parameters than those that are frozen, so it was not published. Build again, "
            f"or first run thetamart unfreeze {' '.join(sorted(moved))}."
        )


def freeze(session: Session, exams: Sequence[str], cohorts: Sequence[str], by: str, reason: str | None) -> list[str]:
    """As the published run has them. With neither named, that is all of its exams and cohorts."""
    run_id, lines = published_run(session, None), []
    for column, table, named in (("exam_id", "run_lessons", exams), ("cohort", "run_cohorts", cohorts)):
        kind = column.removesuffix("_id")
        known = session.column(f"select distinct {column} from {table} where run_id = $1 order by 1", run_id)
        if unknown := set(named) - set(known):
            raise Refusal(
                f"The published run has no {kind} {some_of(sorted(unknown))}. It has {some_of(known) or 'none'}."
            )
        frozen = set(session.column(f"select {column} from freezes_in_force"))
        chosen = list(dict.fromkeys(named if exams or cohorts else known))
        new, old = ([name for name in chosen if (name in frozen) == wanted] for wanted in (False, True))
        session.copy(
            "freezes", (column, "run_id", "created_by", "reason"), ((name, run_id, by, reason) for name in new)
        )
        lines += [f"Frozen as run {run_id} has it: {kind} {some_of(new)}."] * bool(new)
        lines += [f"Already frozen: {kind} {some_of(old)}."] * bool(old)
    return lines


def unfreeze(session: Session, exams: Sequence[str], cohorts: Sequence[str], by: str, reason: str | None) -> str:
    if not exams and not cohorts:
        raise Refusal("Name what to unfreeze with --exam or --cohort.")
    for column, named in (("exam_id", exams), ("cohort", cohorts)):
        if unknown := set(named) - set(session.column(f"select {column} from freezes_in_force")):
            raise Refusal(f"{some_of(sorted(unknown))} is not frozen. Nothing was changed.")
        session.copy("freezes", (column, "created_by", "reason"), ((name, by, reason) for name in set(named)))
    return f"Unfrozen: {some_of([*exams, *cohorts])}. The next build estimates anew, and every score there may move."
