"""The commands and their options."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from thetamart import __version__
from thetamart.cli.arguments import Demo, Run, Set, SettingsFile
from thetamart.cli.banking import bank
from thetamart.cli.database import db
from thetamart.cli.operating import operate
from thetamart.cli.releasing import release
from thetamart.errors import Refusal

app = typer.Typer(
    help="Item response calibration of exam data in PostgreSQL, as one dbt build.\n\n"
    "Commands use the database in THETAMART_DSN if it is set, and a private local one otherwise.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _file(words: str, *names: str, **checks: Any) -> Any:
    return typer.Option(*names, help=words, rich_help_panel="The file", **checks)


def _unanswered(words: str, metavar: str = "CODE,CODE") -> Any:
    return typer.Option(help=words, rich_help_panel="Unanswered questions", metavar=metavar)


def _exam(words: str, *names: str, **checks: Any) -> Any:
    return typer.Option(*names, help=words, rich_help_panel="The exam", **checks)


def _marks(words: str, *names: str, **checks: Any) -> Any:
    return typer.Option(*names, help=words, rich_help_panel="Subject marks", **checks)


def _split(lists: list[str] | None) -> list[str]:
    return [name for names in lists or [] for name in names.split(",") if name.strip()]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@app.command()
def demo(
    small: Annotated[bool, typer.Option("--small", help="Three small exams instead of 4 million rows.")] = False,
    out: Annotated[Path | None, typer.Option(file_okay=False, metavar="DIR", help="The report's folder.")] = None,
    assignments: Set = None,
) -> None:
    """Generate a synthetic warehouse in a database of its own, build it, and write its report."""
    from thetamart.cli.building import build, parse_settings
    from thetamart.cli.connection import DEMO_DATABASE, warehouse
    from thetamart.cli.summary import print_summary
    from thetamart.cli.terminal import working
    from thetamart.demo.cohort import N_STUDENTS, cohort_tables
    from thetamart.demo.database import create_demo_database, write_tables
    from thetamart.demo.generate import generate
    from thetamart.demo.plan import SETTINGS, SMALL_SETTINGS, SMALL_TRACKS, TRACKS
    from thetamart.local.server import home
    from thetamart.reports.writing import write_report
    from thetamart.settings import PREFIX

    variables = {PREFIX + name: value for name, value in (SMALL_SETTINGS if small else SETTINGS).items()}
    variables |= parse_settings(assignments or [])
    with warehouse() as server:
        target = create_demo_database(server, DEMO_DATABASE)
        tables = generate(SMALL_TRACKS if small else TRACKS) | cohort_tables(N_STUDENTS // (20 if small else 1))
        print(
            f"Writing {len(tables['responses']):,} synthetic responses and {len(tables['marks']):,} marks "
            f"to the database {DEMO_DATABASE}.",
            flush=True,
        )
        with working("writing the input tables"):
            write_tables(target, tables)
        build(target, variables)
        print_summary(target, None, f"{_program()} sql --demo")
        with working("writing the report"):
            lines = write_report(target, None, out or home() / "demo-report")
        print("", *lines, sep="\n")


def load_or_run(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(exists=True, help="A file of responses or marks, or a folder of tables.")],
    key: Annotated[Path | None, _file("The key, for a file of chosen options.", exists=True, dir_okay=False)] = None,
    student: Annotated[str | None, _file("The column of student ids.", "--id", metavar="COL")] = None,
    groups: Annotated[list[str] | None, _file("Columns that describe students.", metavar="COL,COL")] = None,
    ignore: Annotated[list[str] | None, _file("Columns to leave out.", metavar="COL,COL")] = None,
    max_score: Annotated[int | None, _file("The highest part mark.", min=2, max=100, metavar="N")] = None,
    sheet: Annotated[str | None, _file("The sheet of a workbook.", metavar="NAME")] = None,
    encoding: Annotated[str | None, _file("Such as cp1256, if names come out wrong.", metavar="NAME")] = None,
    blank: Annotated[str | None, _unanswered("What an empty cell is: omitted or not_presented.", "MEANING")] = None,
    omitted: Annotated[list[str] | None, _unanswered("Codes for a skipped question.")] = None,
    not_reached: Annotated[list[str] | None, _unanswered("Codes for a question that time ran out for.")] = None,
    not_presented: Annotated[list[str] | None, _unanswered("Codes for a question that was not shown.")] = None,
    exam: Annotated[str | None, _exam("The exam's id. By default, the file's name.", metavar="ID")] = None,
    lesson: Annotated[str | None, _exam("The lesson's id. By default, the exam's.", metavar="ID")] = None,
    track: Annotated[str | None, _exam("The series that the exam belongs to.", metavar="NAME")] = None,
    year: Annotated[int | None, _exam("The exam's year.", min=1, max=9999, metavar="YEAR")] = None,
    shared_ids: Annotated[bool, _exam("Column names mean the same questions in all exams.", "--shared-ids")] = False,
    replace: Annotated[bool, _exam("Replace other data that has this exam id or cohort.", "--replace")] = False,
    marks: Annotated[bool, _marks("The file holds marks, if that is not evident.", "--marks")] = False,
    cohort: Annotated[str | None, _marks("By default, the year or the file's name.", metavar="NAME")] = None,
    subjects: Annotated[
        Path | None, _marks("A table of subject, max_mark and required_group.", exists=True, dir_okay=False)
    ] = None,
    assignments: Set = None,
    settings: SettingsFile = None,
) -> None:
    from thetamart.cli.building import build, parse_settings, warm_up

    if context.info_name == "run":
        warm_up(expects_changes=True)
    from thetamart.cli import loading
    from thetamart.cli.connection import warehouse
    from thetamart.cli.summary import print_held, print_summary
    from thetamart.cli.terminal import working
    from thetamart.readers.files import read
    from thetamart.readers.loads import LoadOptions
    from thetamart.settings import Settings

    meaning = blank and blank.lower().replace("-", "_").replace(" ", "_")
    if meaning not in (None, "omitted", "not_presented"):
        raise Refusal(f"--blank must be omitted or not_presented, not {blank}.")
    variables = parse_settings(assignments or [], settings)
    checked = Settings.from_vars(variables)
    options = LoadOptions(
        key=key,
        id=student,
        groups=_split(groups),
        ignore=_split(ignore),
        exam=exam,
        lesson=lesson,
        track=track,
        year=year,
        blank=meaning,
        omitted=_split(omitted),
        not_reached=_split(not_reached),
        not_presented=_split(not_presented),
        part_marks=checked.has_part_marks,
        max_score=max_score,
        shared_ids=shared_ids,
        encoding=encoding,
        sheet=sheet,
        marks=marks,
        cohort=cohort,
        subjects=subjects,
        absent_marks=checked.absent_marks,
    )
    with working(f"reading {path.name}"):
        load = read(path, options)
    with warehouse() as target:
        exam_ids = loading.write(target, load, checked, replace)
        del load
        if context.info_name == "run":
            build(target, variables)
            if checked.hold_publication:
                print_held(target)
            else:
                print_summary(target, exam_ids, f"{_program()} sql")


app.command("run", help="Load a file or folder, build, and summarise the results.")(load_or_run)
app.command("load", help="Load a file or folder into the input tables.")(load_or_run)


@app.command("build", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def build_command(
    context: typer.Context,
    assignments: Set = None,
    settings: SettingsFile = None,
    variables: Annotated[str, typer.Option("--vars", hidden=True)] = "",
    demo: Demo = False,
) -> None:
    """Run dbt build on the packaged project. Other arguments go to dbt."""
    from thetamart.cli.building import build, parse_settings, warm_up
    from thetamart.cli.connection import warehouse

    checked = parse_settings(assignments or [], settings, variables)
    warm_up(expects_changes=False)
    with warehouse(demo) as target:
        build(target, checked, context.args, quiet=False)


@app.command()
def sql(query: Annotated[str, typer.Argument(metavar="QUERY")], demo: Demo = False) -> None:
    """Run a query and print CSV. The result views are on the search path."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.querying import print_query

    with warehouse(demo) as target:
        print_query(target, query)


@app.command()
def init(
    project: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Your dbt project.")] = Path(),
    git: Annotated[str | None, typer.Option(metavar="URL", help="Take the package from git, not a copy.")] = None,
    revision: Annotated[str | None, typer.Option(metavar="REF", help="The tag or commit, with --git.")] = None,
) -> None:
    """Add the dbt package to your own dbt project, with mapping models to fill in."""
    from thetamart.cli.scaffold import add_to_project

    print(*add_to_project(project, git, revision), sep="\n")


@app.command("data-docs")
def data_docs(out: Annotated[Path, typer.Option(file_okay=False, metavar="DIR")], demo: Demo = False) -> None:
    """Write Great Expectations' Data Docs for the latest verdicts of the gate."""
    from thetamart.cli.connection import warehouse
    from thetamart.warehouse.data_docs import write_data_docs
    from thetamart.warehouse.store import reading_store

    with warehouse(demo) as target, reading_store(target) as session:
        print(f"Wrote {write_data_docs(session, out)}")


@app.command()
def report(
    out: Annotated[Path, typer.Option(file_okay=False, metavar="DIR", help="The folder to write to.")] = Path("report"),
    run: Run = None,
    demo: Demo = False,
) -> None:
    """Write the HTML page, the workbooks and the study's PDF, and check them against the warehouse."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.terminal import working
    from thetamart.reports.writing import write_report

    with warehouse(demo) as target, working("writing the report"):
        lines = write_report(target, run, out)
    print(*lines, sep="\n")


@app.command()
def trace(
    student_id: Annotated[str, typer.Argument(metavar="STUDENT_ID")], run: Run = None, demo: Demo = False
) -> None:
    """Show one student's way from raw marks to a rank. Needs the identity role."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.tracing import print_trace

    with warehouse(demo) as target:
        print_trace(target, student_id, run)


@app.command()
def validate(
    candidates: Annotated[
        list[str] | None,
        typer.Option("--candidate", metavar="MODEL[:PRIOR]", help="Such as rasch, 2pl:none or '2pl:{slope_sd: 0.5}'."),
    ] = None,
    lessons: Annotated[bool, typer.Option("--lessons", help="Compare on your own lessons' held-out answers.")] = False,
    replicates: Annotated[int, typer.Option(min=1, max=1000, help="Simulated data sets per scenario.")] = 60,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    out: Annotated[Path, typer.Option(file_okay=False, metavar="DIR")] = Path("validation"),
    n_workers: Annotated[int | None, typer.Option("--workers", min=1, help="By default, one for each core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    demo: Demo = False,
) -> None:
    """Measure how well each model and prior recovers known parameters, or predicts your own data."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.validating import parse_candidates, validate_lessons, validate_recovery
    from thetamart.workers import Workers

    checked = parse_candidates(candidates or [])
    with Workers(n_workers, scheduler) as workers:
        if lessons or demo:
            with warehouse(demo) as target:
                validate_lessons(target, checked, seed, out, workers)
        else:
            validate_recovery(checked, replicates, seed, out, workers)


app.add_typer(release)
app.add_typer(operate)
app.add_typer(bank, name="bank")
app.add_typer(db, name="db")


def _program() -> str:
    """How the user can call this program again."""
    from shutil import which

    return "thetamart" if which("thetamart") else os.path.relpath(sys.argv[0])
