"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

Set = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=YAML", help="A setting, such as prior=none.")]
SettingsFile = Annotated[
    Path | None,
    typer.Option(
        "--settings", envvar="THETAMART_SETTINGS", exists=True, dir_okay=False, help="A YAML file of settings."
    ),
]
Demo = Annotated[bool, typer.Option("--demo", help="Use the demo's database.")]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who is recorded. By default, your login name.")]
Run = Annotated[int | None, typer.Option(metavar="RUN_ID", help="An earlier published run.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do it. Without this, only say what would be removed.")]
