"""The commands that release results: compare, approve, freeze, export and erase."""

from pathlib import Path
from typing import Annotated

import typer

from thetamart.cli.arguments import By, Demo, Run, Set, SettingsFile, Yes
from thetamart.errors import Refusal, some_of

release = typer.Typer()
_PANEL = "Releasing results"

Exams = Annotated[list[str] | None, typer.Option("--exam", metavar="ID")]
Cohorts = Annotated[list[str] | None, typer.Option("--cohort", metavar="NAME")]
Reason = Annotated[str | None, typer.Option(metavar="TEXT", help="Recorded with your name. Readers can see it.")]


@release.command(rich_help_panel=_PANEL)
def runs(demo: Demo = False) -> None:
    """List the runs: published, held, replaced or unfinished."""
    from rich.console import Console
    from rich.text import Text

    from thetamart.cli.connection import warehouse
    from thetamart.cli.terminal import plain_table
    from thetamart.warehouse.releasing import list_runs
    from thetamart.warehouse.store import reading_store

    table = plain_table(["run", "state", "inputs read", "published by"], [])
    with warehouse(demo) as target, reading_store(target) as session:
        for run in list_runs(session):
            table.add_row(
                str(run.run_id), run.state, f"{run.extracted_at:%Y-%m-%d %H:%M %Z}", Text(run.published_by or "")
            )
    Console().print(table)


@release.command(rich_help_panel=_PANEL)
def diff(
    old: Annotated[int | None, typer.Argument(metavar="[RUN_ID]", help="By default, the published run.")] = None,
    new: Annotated[int | None, typer.Argument(metavar="[RUN_ID]", help="By default, the latest other one.")] = None,
    out: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A CSV or xlsx file of whose results differ.")
    ] = None,
    demo: Demo = False,
) -> None:
    """Compare two runs: inputs, settings, parameters and candidates' results."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.diffing import print_differences
    from thetamart.warehouse.store import reading_store

    with warehouse(demo) as target, reading_store(target) as session:
        print_differences(session, old, new, out)


@release.command(rich_help_panel=_PANEL)
def publish(
    run: Annotated[int | None, typer.Argument(metavar="[RUN_ID]", help="Needed unless exactly one run waits.")] = None,
    reason: Reason = None,
    by: By = None,
    demo: Demo = False,
) -> None:
    """Release a held run, or return to an earlier one."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse.releasing import list_runs, publish_run

    with changing_store(demo, by) as (session, actor):
        every = list_runs(session)
        latest = max((each.run_id for each in every if each.published_by), default=0)
        waiting = [each.run_id for each in every if each.state == "held" and each.run_id > latest]
        if run is None and len(waiting) != 1:
            raise Refusal(f"Say which run to publish. Waiting for approval: {some_of(waiting) or 'none'}.")
        line = publish_run(session, waiting[0] if run is None else run, actor, reason)
    print(line)


@release.command(rich_help_panel=_PANEL)
def freeze(
    exams: Exams = None, cohorts: Cohorts = None, reason: Reason = None, by: By = None, demo: Demo = False
) -> None:
    """Keep the published parameters, and score late records on them. By default, of all exams and cohorts."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse import releasing

    with changing_store(demo, by) as (session, actor):
        lines = releasing.freeze(session, exams or [], cohorts or [], actor, reason)
    print(*lines, sep="\n")


@release.command(rich_help_panel=_PANEL)
def unfreeze(
    exams: Exams = None, cohorts: Cohorts = None, reason: Reason = None, by: By = None, demo: Demo = False
) -> None:
    """Lift a freeze."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse import releasing

    with changing_store(demo, by) as (session, actor):
        line = releasing.unfreeze(session, exams or [], cohorts or [], actor, reason)
    print(line)


@release.command(rich_help_panel=_PANEL)
def export(
    path: Annotated[Path, typer.Argument(dir_okay=False, metavar="FILE", help="Ends in .csv or .xlsx.")],
    exams: Exams = None,
    cohorts: Cohorts = None,
    run: Run = None,
    demo: Demo = False,
) -> None:
    """Write the published results with real student ids. Needs the identity role."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.terminal import working
    from thetamart.reports.exports import export_results

    with warehouse(demo) as target, working(f"writing {path.name}"):
        lines = export_results(target, run, exams or [], cohorts or [], path)
    print(*lines, sep="\n")


@release.command(rich_help_panel=_PANEL)
def erase(
    student_id: Annotated[str, typer.Argument(metavar="STUDENT_ID")],
    yes: Yes = False,
    by: By = None,
    assignments: Set = None,
    settings: SettingsFile = None,
    demo: Demo = False,
) -> None:
    """Remove a student from everything that thetamart holds, history included. It cannot be undone."""
    from thetamart.cli.building import parse_settings
    from thetamart.cli.connection import changing_store
    from thetamart.settings import Settings
    from thetamart.warehouse import erasure

    schema = Settings.from_vars(parse_settings(assignments or [], settings)).source_schema
    with changing_store(demo, by, vacuum=True) as (session, actor):
        found = erasure.erase(session, student_id, schema, actor)
        remains = (
            f"thetamart does not change your own sources: {', '.join(found.own_sources)}. Delete the student there "
            "too, or the next build brings them back."
        )
        notes = [remains] * bool(found.own_sources)
        if not found.found_anything:
            raise Refusal(
                " ".join(["thetamart holds no student with this id. Leading zeros and letter case count.", *notes])
            )
        what = (
            f"{found.n_history_rows:,} rows of scores and pseudonyms in all runs, {found.n_loaded_rows:,} rows of "
            "loaded files, and the working copies of their exams"
        )
        if not yes:
            raise Refusal(f"This would remove {what}. Nothing was changed. Add --yes to do it.")
    print(f"Removed {what}. Item parameters and other students' results are unchanged.", *notes, sep="\n")
    print("Your original files, exports and backups still hold the student.")
