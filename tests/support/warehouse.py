"""A real PostgreSQL database that tests drive through real dbt and the real command line."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import psycopg
from psycopg.conninfo import make_conninfo

from support.data import CHECKOUT
from thetamart.cli.connection import libpq_environment
from thetamart.warehouse.session import Target

BIN = Path(sys.executable).parent
RESULT_VIEWS = ("runs", "join_audit", "fits", "item_parameters", "person_scores")


def clean_environment(**variables):
    """Without anything that could point a test at the developer's own database or alert channels."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PG", "THETAMART", "DBT"))}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling the package anew is a tenth of each small build
    return inherited | {"COLUMNS": "120", "DBT_USE_COLORS": "false"} | {k: str(v) for k, v in variables.items()}


def start(*command, env, cwd=CHECKOUT, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(list(map(str, command)), env=env, cwd=cwd, text=True, **pipes, **options)


def finish(process, ok=True):
    """The output of a command that must succeed, or must fail plainly."""
    output = process.communicate(timeout=300)[0]
    assert (process.returncode == 0) == ok, output
    assert "Traceback" not in output, output
    return output


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.03)
    return value


@dataclass(frozen=True)
class Warehouse:
    parameters: dict = field(repr=False)
    folder: Path  # dbt's target and logs, and THETAMART_HOME
    records: bool = False  # whether dbt writes its log and its artifacts, which is a sixth of a small build

    @property
    def target(self):
        return Target(self.parameters, "thetamart")

    def recording(self):
        return replace(self, records=True)

    def with_login(self, **parameters):
        return replace(self, parameters=self.parameters | parameters)

    def connect(self, autocommit=True):
        return psycopg.connect(**self.parameters, autocommit=autocommit, options="-c search_path=thetamart,public")

    def execute(self, query, *parameters):
        with self.connect() as connection:
            connection.execute(query, parameters or None)

    def frame(self, query, *parameters):
        with self.connect() as connection:
            cursor = connection.execute(query, parameters or None)
            return pd.DataFrame(cursor.fetchall(), columns=[column.name for column in cursor.description])

    def column(self, query, *parameters):
        with self.connect() as connection:
            return [row[0] for row in connection.execute(query, parameters or None)]

    def value(self, query, *parameters):
        (value,) = self.column(query, *parameters)
        return value

    def published(self, views=RESULT_VIEWS, without=()):
        """The rows of the BI views, in a form that can be compared."""
        query = "select (to_jsonb(v) - %s::text[])::text from {} as v order by 1"
        return {view: self.column(query.format(view), list(without)) for view in views}

    def environment(self, **variables):
        paths = {"DBT_TARGET_PATH": self.folder / "target", "DBT_LOG_PATH": self.folder / "logs"}
        return clean_environment(**libpq_environment(self.parameters) | paths | variables)

    def start_dbt(self, *arguments, env=None, cwd=CHECKOUT, **settings):
        variables = ["--vars", json.dumps({f"thetamart__{k}": v for k, v in settings.items()})] if settings else []
        quietly = {} if self.records else {"DBT_LOG_LEVEL_FILE": "none", "DBT_WRITE_JSON": "false"}
        return start(BIN / "dbt", *arguments, *variables, env=self.environment(**quietly | (env or {})), cwd=cwd)

    def dbt(self, *arguments, ok=True, **options):
        """Plain dbt, in the checkout unless `cwd` says otherwise."""
        return finish(self.start_dbt(*arguments, **options), ok)

    def statuses(self):
        """How each node fared in the last dbt command."""
        assert self.records
        results = json.loads((self.folder / "target" / "run_results.json").read_text())["results"]
        return {result["unique_id"].split(".")[2]: result["status"] for result in results}

    def cli(self, *arguments, ok=True, env=None, cwd=None, program=BIN / "thetamart"):
        place = {"THETAMART_DSN": make_conninfo(**self.parameters), "THETAMART_HOME": self.folder / "home"}
        return finish(
            start(program, *arguments, env=clean_environment(**place | (env or {})), cwd=cwd or self.folder),
            ok,
        )

    def waiting_backend(self):
        """Waits until some statement is blocked by a lock."""
        query = "select pid from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
        return wait_until(lambda: self.column(query))[0]
