"""One student's way from raw marks to a rank, for an appeal."""

from typing import Any

from rich.console import Console
from rich.text import Text

from thetamart.cli.terminal import plain_table
from thetamart.errors import Refusal
from thetamart.reports.wording import NOT_RANKED
from thetamart.warehouse.identity import person_key_of, published_in_views
from thetamart.warehouse.session import Session, Target


def print_trace(target: Target, student_id: str, run_id: int | None) -> None:
    console = Console(markup=False, highlight=False)
    with Session(target, [target.schema]) as session, session.transaction():
        session.plan_as_usual()
        run, person = published_in_views(session, run_id), person_key_of(session, student_id)
        standings = session.rows(
            """select * from student_ranks_history join cohorts_history using (run_id, cohort)
               where run_id = $1 and person_key = $2 order by cohort""",
            run.run_id,
            person,
        )
        if not standings:
            raise Refusal(f"Run {run.run_id} has no marks of this student.")
        for standing in standings:
            marks = session.rows(
                """select own.*, max_mark from student_measurements_history as own
                   left join subject_summaries_history using (run_id, cohort, subject)
                   where run_id = $1 and person_key = $2 and cohort = $3 order by measurement desc nulls last""",
                run.run_id,
                person,
                standing.cohort,
            )
            console.print(f"Cohort {standing.cohort}, run {run.run_id}, tables of run {standing.scaled_in_run_id}.\n")
            console.print(_marks_table(marks, standing), "", *_explanation(marks, standing), sep="\n")


def _marks_table(marks: list[Any], standing: Any) -> Any:
    table = plain_table(["subject"], ["mark", "out of", "ability", "measurement", "error", "counts"])
    for row in marks:
        figures = ["-", "unscaled", "-"]
        if row.measurement is not None:
            beta = standing.instrument_delta + (row.measurement - 50) * standing.instrument_spread
            figures = [f"{beta:.4f}", f"{'*' * row.is_extrapolated}{row.measurement:.3f}", f"{row.measurement_se:.1f}"]
        table.add_row(Text(row.subject), f"{row.mark:g}", str(row.max_mark or "-"), *figures, "yes" * row.is_counted)
    return table


def _explanation(marks: list[Any], standing: Any) -> list[str]:
    lines = ["* Beyond the marks that the data support, where the table goes on in a line."] * any(
        row.is_extrapolated for row in marks
    )
    if standing.instrument_spread:
        shift = f"{'+' if standing.instrument_delta < 0 else '-'} {abs(standing.instrument_delta):.5f}"
        lines.append(f"measurement = 50 + (ability {shift}) / {standing.instrument_spread:.6f}")
    if standing.rank_best is None:
        return [*lines, f"Not ranked: {NOT_RANKED[standing.reason]}."]
    of = f"of {standing.n_ranked:,}"
    if standing.is_provisional:
        return [
            *lines,
            "Provisional, because an unscaled subject could count. "
            f"The aggregate lies from {standing.aggregate_low:.3f} to {standing.aggregate_high:.3f}, "
            f"and the rank from {standing.rank_best:,} to {standing.rank_worst:,} {of}.",
        ]
    counted = [f"{row.measurement:.3f}" for row in marks if row.is_counted]
    lines.append(f"aggregate = ({' + '.join(counted)}) / {len(counted)} = {standing.aggregate:.3f}")
    lines.append(f"{standing.rank - 1:,} students have a higher aggregate, so the rank is {standing.rank:,} {of}.")
    if standing.rank_worst > standing.rank:
        lines.append(f"Others' unscaled subjects could lower it to {standing.rank_worst:,}.")
    return lines
