"""The verdicts of assertions and expectations: stored per exam, and explained in words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from psycopg.types.json import Jsonb

from thetamart.errors import Refusal
from thetamart.warehouse.ledger import among
from thetamart.warehouse.session import Session

_MOST_LINES = 6


@dataclass(frozen=True)
class Verdict:
    """Of one expectation on one exam. A failure may be split by lesson."""

    check_name: str
    expectation: str  # as JSON
    look_in: str
    exam_key: int | None
    problem: str | None = None
    lesson_id: str | None = None
    n_failing: int | None = 0

    @property
    def passed(self) -> bool:
        return self.problem is None


@dataclass(frozen=True)
class Failure:
    kind: str
    check_name: str
    exam_id: str | None
    lesson_id: str | None
    problem: str
    n_failing: int | None
    look_in: str
    remedy: str
    cohort: str | None


def record_assertion(
    session: Session, name: str, table: str, remedy: str, exam_keys: Sequence[int], of_cohorts: bool
) -> set[int]:
    """Stores a verdict for each exam, from the table of offending rows. Returns the exams that failed."""
    part = "subject" if of_cohorts else "lesson_id"
    failed = session.column(
        f"""with offences as (
                select exam_key, {part} as lesson_id, problem, sum(n_rows) as n_failing from {table} group by 1, 2, 3
            ),
            stored as (
                insert into verdicts (
                    run_id, kind, check_name, exam_id, fingerprint, lesson_id, passed, problem, n_failing,
                    look_in, remedy, cohort
                )
                select
                    (select max(run_id) from runs), 'assertion', $1, exam_id, fingerprint, lesson_id,
                    problem is null, problem, coalesce(n_failing, 0), $2, case when problem is not null then $3 end,
                    cohort
                from extracted_fingerprints left join offences using (exam_key)
                where {among(exam_keys)} and (exam_key != 0 or problem is not null)
            )
            select distinct exam_key from offences""",
        name,
        table.replace('"', ""),
        remedy,
    )
    return set(failed)


def record_expectations(session: Session, verdicts: Sequence[Verdict]) -> None:
    session.execute(
        """insert into verdicts (
               run_id, kind, check_name, exam_id, fingerprint, lesson_id, passed, problem, n_failing,
               look_in, remedy, expectation, cohort
           )
           select
               (select max(run_id) from runs), 'expectation', check_name, exam_id, fingerprint, lesson_id,
               problem is null, problem, n_failing, look_in, case when problem is not null then $2 end,
               expectation::jsonb, cohort
           from jsonb_to_recordset($1) as given (
               check_name text, expectation text, look_in text, exam_key integer, problem text,
               lesson_id text, n_failing bigint
           )
           left join extracted_fingerprints using (exam_key)""",
        Jsonb([asdict(verdict) for verdict in verdicts]),
        "Correct the inputs, or the suite if it asks too much, and build again.",
    )


def failures(session: Session) -> list[Failure]:
    """What fails in the current run, by the latest verdict of each check."""
    rows = session.rows(
        """select kind, check_name, exam_id, lesson_id, problem, n_failing, look_in, remedy, cohort
           from (
               select *, max(checked_at) over (partition by kind, case when kind = 'assertion' then check_name end)
               from verdicts where run_id = (select max(run_id) from runs)
           ) as verdicts
           where not passed and checked_at = max
           order by check_name, exam_id, lesson_id, problem"""
    )
    return [Failure(*row) for row in rows]


def explain(found: Sequence[Failure]) -> str:
    lines = []
    for name, group in groupby(found, lambda failure: failure.check_name):
        own = list(group)
        lines.append(f"The check {name} failed.")
        for failure in own[:_MOST_LINES]:
            place = f"Exam {failure.exam_id}" if failure.exam_id else "Outside any exam"
            place, part = (f"Cohort {failure.cohort}", "subject") if failure.cohort else (place, "lesson")
            lesson = f", {part} {failure.lesson_id}" if failure.lesson_id else ""
            count = f" ({failure.n_failing:,} row{'s' * (failure.n_failing > 1)})" if failure.n_failing else ""
            lines.append(f"  {place}{lesson}: {failure.problem}{count}")
        if len(own) > _MOST_LINES:
            lines.append(f"  and {len(own) - _MOST_LINES:,} more, listed in the view quality_checks")
        lines += [f"  Look in {own[0].look_in}", f"  {own[0].remedy}"]
    return "\n".join([*lines, "Nothing was published. Results of earlier runs are unchanged."])


def require_assertions_hold(session: Session) -> None:
    """dbt run and --select skip tests, so the gate and the publication look for themselves."""
    failed = sorted({f.check_name for f in failures(session) if f.kind == "assertion"})
    if failed:
        raise Refusal(f"These checks failed: {', '.join(failed)}.")
