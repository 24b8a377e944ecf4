"""Kills dbt build at random points while a reader watches, on the small synthetic demo in a private database.

Usage: PYTHONPATH=tests python benchmarks/soak.py [KILLS]
"""

import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from support.warehouse import Warehouse
from support.watching import change_a_sitting, interrupt_build, is_current, watched
from thetamart.demo.database import write_tables
from thetamart.demo.generate import generate
from thetamart.demo.plan import SMALL_TRACKS
from thetamart.local.server import LocalServer


def soak(warehouse, n_kills):
    write_tables(warehouse.target, generate(SMALL_TRACKS))
    warehouse.dbt("build")
    rng, n_killed, number = random.Random(0), 0, 0
    while n_killed < n_kills:
        # Several kills in a row, so that each also lands on what the last one left.
        change_a_sitting(warehouse, number := number + 1)
        start = time.perf_counter()
        warehouse.dbt("build")
        seconds = time.perf_counter() - start
        with watched(warehouse):
            for _ in range(4):
                change_a_sitting(warehouse, number := number + 1)
                stop = rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
                # In the first quarter dbt is only starting.
                n_killed += interrupt_build(warehouse, stop, seconds * rng.uniform(0.25, 1))
            warehouse.dbt("build")
        assert is_current(warehouse)
        print(f"{n_killed} kills", flush=True)
    print(warehouse.cli("verify"))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on an ignored Ctrl-C
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch)).in_use() as parameters:
        soak(Warehouse(parameters, Path(scratch)).recording(), int(sys.argv[1]) if len(sys.argv) > 1 else 100)
