"""The commands of the item bank."""

from pathlib import Path
from typing import Annotated

import typer

from thetamart.cli.arguments import By, Demo, Run

bank = typer.Typer(help="The item bank: a reference scale that new exams are put on.", no_args_is_help=True)
_NEXT = "The next build puts the lesson's exams on the bank."


@bank.command()
def add(
    run: Run = None,
    exams: Annotated[list[str] | None, typer.Option("--exam", metavar="ID", help="Only this exam.")] = None,
    lessons: Annotated[list[str] | None, typer.Option("--lesson", metavar="ID", help="Only this lesson.")] = None,
    by: By = None,
    demo: Demo = False,
) -> None:
    """Bank the published run: its base exams, and the exams that are linked to them."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse.bank import bank_run

    with changing_store(demo, by) as (session, actor):
        lines = bank_run(session, run, exams or [], lessons or [], actor)
    print(*lines, sep="\n")


@bank.command("import")
def import_file(
    path: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A table of item, a, b and perhaps c.")],
    lesson: Annotated[str, typer.Option(metavar="ID", help="The main lesson that the questions belong to.")],
    track: Annotated[str | None, typer.Option(metavar="NAME", help="Needed if several have the lesson.")] = None,
    scope: Annotated[str | None, typer.Option(metavar="NAME", help="The exams' content_scope, if any.")] = None,
    constant: Annotated[float, typer.Option("--d", min=0.1, help="D in D a (theta - b). Often 1.7.")] = 1.0,
    encoding: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    by: By = None,
    demo: Demo = False,
) -> None:
    """Start a lesson's bank from published parameters."""
    from thetamart.cli.connection import changing_store
    from thetamart.errors import Refusal, some_of
    from thetamart.linking.api import published_form
    from thetamart.readers.parameters import read_parameters
    from thetamart.warehouse.bank import import_parameters

    form = published_form(path.name, read_parameters(path, constant, encoding))
    with changing_store(demo, by) as (session, actor):
        query = "select distinct track from run_lessons where lesson_id = $1"
        tracks = [track] if track else session.column(query, lesson) or ["default"]
        if len(tracks) > 1:
            raise Refusal(f"The tracks {some_of(tracks)} all have the lesson {lesson}. Choose one with --track.")
        line = import_parameters(session, form, tracks[0] or "", lesson, scope, actor)
    print(line, _NEXT, sep="\n")


@bank.command()
def clear(
    lesson: Annotated[str, typer.Option(metavar="ID")],
    track: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    by: By = None,
    demo: Demo = False,
) -> None:
    """Empty a lesson's bank in a new version. Its exams are then linked to each other again."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse import bank

    with changing_store(demo, by) as (session, actor):
        line = bank.clear(session, lesson, track, actor)
    print(line)
