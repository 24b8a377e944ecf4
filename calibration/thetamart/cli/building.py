"""Runs dbt build on the packaged project."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from thetamart.cli.connection import libpq_environment
from thetamart.cli.terminal import working
from thetamart.digests import digest
from thetamart.errors import Refusal
from thetamart.local.server import home
from thetamart.project import project_folder
from thetamart.runtime import collect_garbage_rarely
from thetamart.runtime.worker import Worker
from thetamart.settings import PREFIX, Settings
from thetamart.steps.imports import GATE_MODULE, STEP_MODULES
from thetamart.warehouse.runs import published_run, published_run_id, settings_of_run
from thetamart.warehouse.session import Session, Target

# Nothing reads the artifacts of a quiet build, which take a tenth of a small one to write.
_QUIETLY = ["--log-level", "none", "--no-write-json"]


def parse_settings(assignments: Sequence[str], file: Path | None = None, variables: str = "") -> dict[str, Any]:
    """dbt vars from a YAML file of settings, dbt's --vars and --set NAME=YAML. The later wins."""
    try:
        from_file, given = (yaml.safe_load(text) or {} for text in (file.read_bytes() if file else "", variables))
        if not isinstance(from_file, dict) or not isinstance(given, dict):
            raise Refusal("Settings must be a YAML mapping from names to values.")
        given = {PREFIX + str(name).removeprefix(PREFIX): value for name, value in from_file.items()} | given
        for assignment in assignments:
            name, equals, value = assignment.partition("=")
            if not equals:
                raise Refusal(f"--set needs NAME=VALUE, such as --set prior=none, but got {assignment}.")
            given[PREFIX + name.strip().removeprefix(PREFIX)] = yaml.safe_load(value)
    except yaml.YAMLError as error:
        raise Refusal(f"A setting is not valid YAML: {error}") from None
    given = json.loads(json.dumps(given, default=str))
    if folder := given.get(PREFIX + "expectations_dir"):
        given[PREFIX + "expectations_dir"] = str(Path(str(folder)).resolve())
    if PREFIX + "results_schema" in given:
        raise Refusal("On the command line, set THETAMART_SCHEMA instead of results_schema: all commands read it.")
    Settings.from_vars(given)
    return dict(given)


def warm_up(expects_changes: bool) -> None:
    """Starts the build's Python process, whose imports take as long as dbt's own."""
    collect_garbage_rarely()
    Worker.start_early([*STEP_MODULES, *[GATE_MODULE] * expects_changes])


def build(target: Target, variables: Mapping[str, object], arguments: Sequence[str] = (), quiet: bool = True) -> None:
    """Quietly, it shows a progress bar and what failed. Otherwise it shows dbt's own output."""
    from dbt.cli.main import dbtRunner

    with Session(target) as session:
        info = session.connection.info
        resolved = {"host": info.host, "port": info.port, "user": info.user, "dbname": info.dbname}
        earlier_run_id = published_run_id(session) if session.exists("publications") else None
    os.environ.update(libpq_environment(resolved | target.connect), THETAMART_SCHEMA=target.schema)
    # dbt keeps its parsed project here, which is valid for one database only.
    state = home() / "dbt" / digest(resolved, target.schema)[:8]
    project = project_folder()
    command = [
        "build",
        "--project-dir",
        project,
        "--profiles-dir",
        project / "profiles",
        "--vars",
        json.dumps(variables),
    ]
    command += [
        "--target-path",
        state / "target",
        "--log-path",
        state / "logs",
        "--no-send-anonymous-usage-stats",
    ]

    with working("reading the dbt project", is_shown=quiet) as update:
        display = _Display(update)
        outcome = dbtRunner(callbacks=[display.follow]).invoke([*map(str, command), *_QUIETLY * quiet, *arguments])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise Refusal("Cancelled. Published results are unchanged.")
    if not outcome.success:
        reasons = display.explanations or display.errors or [_plain(str(outcome.exception))]
        shown = reasons if quiet or (outcome.exception and not display.has_started) else []
        raise Refusal("\n".join([*shown, f"The build failed. dbt's log is {state / 'logs' / 'dbt.log'}"]))
    if earlier_run_id:
        _print_dropped_settings(target, earlier_run_id)


def _print_dropped_settings(target: Target, earlier_run_id: int) -> None:
    """A --set that is not repeated takes a decision or a model back, in every exam."""
    with Session(target) as session:
        now, earlier = (settings_of_run(session, each) for each in (published_run(session, None), earlier_run_id))
    if names := now.dropped_from(earlier):
        print(
            f"Run {earlier_run_id} set {', '.join(names)}. This run does not, for any exam. "
            "To keep settings, put them in a YAML file and name it in THETAMART_SETTINGS."
        )


def _plain(message: str) -> str:
    """Without the lines in which dbt names its error class and the macros that it was in."""
    lines = [line for line in message.splitlines() if line.strip() and not line.lstrip().startswith("> ")]
    is_heading = lines and "Error" in lines[0] and len(lines) > 1
    return "\n".join(line.removeprefix("  ") for line in lines[1:]) if is_heading else message


class _Display:
    def __init__(self, update: Callable[..., None]) -> None:
        self.explanations: list[str] = []
        self.errors: list[str] = []
        self.has_started = False
        self._update = update
        self._running: list[str] = []

    def follow(self, event: Any) -> None:
        name, data = event.info.name, event.data
        if name == "MainReportVersion":
            self.has_started = True
        elif name == "LogStartLine":
            self._running.append(data.node_info.node_name)
            self._show(total=data.total)
        elif name == "NodeFinished" and data.node_info.node_name in self._running:
            self._running.remove(data.node_info.node_name)
            self._show(advance=1)
        elif name == "Note" and event.info.level == "error":
            self.explanations.append(data.msg)
        elif name == "RunResultError":
            self.errors.append(_plain(data.msg))

    def _show(self, **progress: int) -> None:
        steps = [name.rpartition("__")[2].replace("_", " ") for name in self._running[:2]]
        self._update(description=", ".join(steps), **progress)
