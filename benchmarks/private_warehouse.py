"""A private server that is thrown away afterwards, and timed builds on it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import psutil
from psycopg.conninfo import make_conninfo

from thetamart.cli.connection import libpq_environment
from thetamart.local import server
from thetamart.project import project_folder
from thetamart.warehouse.session import Session, Target

BIN = Path(sys.executable).parent


@contextmanager
def private_warehouse(default_settings=False):
    if default_settings:
        server._CONFIGURATION = re.sub(r"(shared_buffers|max_wal_size).*", "", server._CONFIGURATION)
    with tempfile.TemporaryDirectory() as scratch, server.LocalServer(Path(scratch)).in_use() as parameters:
        yield PrivateWarehouse(parameters, Path(scratch))


class PrivateWarehouse:
    def __init__(self, parameters, folder):
        self.target, self.folder, self.peak_gb = Target(parameters, "thetamart"), folder, 0.0
        self.seconds_between_samples = 0.2
        # An installed package has its bytecode, so the checkout may keep its own.
        ours = ("THETAMART", "PG", "DBT", "PYTHONDONTWRITEBYTECODE")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.environment |= libpq_environment(parameters) | {
            "THETAMART_DSN": make_conninfo(**parameters),
            "THETAMART_HOME": str(folder),
            "DBT_TARGET_PATH": str(folder / "target"),
            "DBT_LOG_PATH": str(folder / "logs"),
        }

    def execute(self, query):
        with Session(self.target, ["public"]) as session:
            session.execute(query)

    def value(self, query):
        with Session(self.target, ["public"]) as session:
            session.plan_as_usual()
            return session.value(query)

    def drop_results(self):
        self.execute("drop schema if exists thetamart, thetamart_work, thetamart_store, thetamart_identity cascade")

    def command(self, *arguments, program="thetamart"):
        """Its seconds. `peak_gb` is then the most memory that it and its child processes held together."""
        start, self.peak_gb = time.perf_counter(), 0.0
        command = [BIN / program, *map(str, arguments)]
        process = psutil.Popen(command, env=self.environment, cwd=project_folder(), stdout=subprocess.DEVNULL)
        while True:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                self.peak_gb = max(self.peak_gb, sum(each.memory_info().rss for each in family) / 1e9)
            with suppress(psutil.TimeoutExpired):
                assert process.wait(self.seconds_between_samples) == 0, (self.folder / "logs" / "dbt.log").read_text()[
                    -3000:
                ]
                return time.perf_counter() - start

    def build(self, **settings):
        """The seconds of plain dbt build, and of each Python step. Those run one at a time."""
        variables = json.dumps({f"thetamart__{name}": value for name, value in settings.items()})
        seconds = self.command("build", "--vars", variables, program="dbt")
        results = json.loads((self.folder / "target" / "run_results.json").read_text())["results"]
        spans = sorted(
            (_time(result["timing"][-1]["completed_at"]), _time(result["timing"][0]["started_at"]), name)
            for result in results
            if (name := result["unique_id"].rpartition("__")[2]) in _STEPS
        )
        ends = [0, *(end for end, _, _ in spans)]
        return seconds, {
            name: round(end - max(start, before), 1) for (end, start, name), before in zip(spans, ends, strict=False)
        }


_STEPS = ("extract", "gate", "calibrate", "review", "study", "link", "grade", "scale")


def _time(text):
    return datetime.fromisoformat(text).timestamp()
