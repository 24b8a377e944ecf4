"""The commands that look after the history store."""

from typing import Annotated

import typer

from thetamart.cli.arguments import By, Demo, Yes
from thetamart.errors import Refusal, some_of

operate = typer.Typer()
_PANEL = "Looking after history"


@operate.command(rich_help_panel=_PANEL)
def verify(
    run: Annotated[int | None, typer.Argument(metavar="[RUN_ID]", help="By default, the published run.")] = None,
    demo: Demo = False,
) -> None:
    """Recompute a published run, and compare it with what is stored."""
    from thetamart.cli.connection import warehouse
    from thetamart.cli.terminal import working
    from thetamart.steps import verify as step

    with warehouse(demo) as target, working("recomputing"):
        run_id, n_fits, tables = step.verify(target, run)
    faults = [
        f"  {name}: {len(rows):,} rows, in {some_of(rows.iloc[:, 0].unique(), 4)}"
        for name, rows in tables.items()
        if len(rows)
    ]
    if faults:
        raise Refusal(
            "\n".join([f"Run {run_id} differs from its recomputation.", *faults, "Restore the store from a backup."])
        )
    print(f"Run {run_id} is verified. {n_fits:,} fits and all that follows from them were made again, and agree.")


@operate.command(rich_help_panel=_PANEL)
def prune(
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the last published runs stay.")],
    yes: Yes = False,
    by: By = None,
    demo: Demo = False,
) -> None:
    """Delete old runs and the results that only they use. It cannot be undone."""
    from thetamart.cli.connection import changing_store
    from thetamart.warehouse import pruning

    with changing_store(demo, by, vacuum=True) as (session, actor):
        run_ids = pruning.prunable_runs(session, keep)
        runs = f"run{'s' * (len(run_ids) > 1)} {some_of(run_ids, 20)}"
        if run_ids and not yes:
            raise Refusal(f"This would delete {runs}. Nothing was changed. Add --yes to do it.")
        n_rows = pruning.prune(session, run_ids, actor) if run_ids else 0
    print(f"Deleted {runs}: {n_rows:,} rows." if run_ids else "There is no run to delete.")
