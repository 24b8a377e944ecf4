"""Kills, a crash and a full disk. Readers see whole runs throughout, and the next build finishes the job."""

import os
import random
import signal
import subprocess
from contextlib import contextmanager, suppress

import psycopg
import pytest

from support.warehouse import Warehouse, finish, wait_until
from support.watching import HISTORY, LEFT_BEHIND, change_a_sitting, interrupt_build, is_current, watched
from thetamart.local.server import LocalServer


def test_kills_at_random_points(built):
    rng = random.Random(1)
    with watched(built):
        for number in range(3):
            change_a_sitting(built, number)
            interrupt_build(built, signal.SIGKILL, rng.uniform(3, 7))
        built.dbt("build")
    assert is_current(built)


@contextmanager
def restored(source, home):
    """A server of its own, which holds a dump of the source without the working schema."""
    server = LocalServer(home)
    try:
        warehouse = Warehouse(server.start(), source.folder / "restored").recording()
        programs = server.client_programs()
        dump = subprocess.check_output([programs / "pg_dump", "-N", "thetamart_work"], env=source.environment())
        restore = [programs / "psql", "--single-transaction", "-v", "ON_ERROR_STOP=1"]
        subprocess.run(restore, input=dump, env=warehouse.environment(), check=True, stdout=subprocess.DEVNULL)
        yield server, warehouse
    finally:
        server.stop()


def test_a_restored_dump_keeps_history_and_pseudonyms_and_survives_a_crash_in_mid_write(built, tmp_path):
    ids = "select student_id || person_key from thetamart_identity.student_ids order by 1"
    with restored(built, tmp_path) as (server, copy):
        assert copy.published(HISTORY) == built.published(HISTORY)
        change_a_sitting(copy, 0)
        with watched(copy):
            with suppress(psycopg.OperationalError), copy.connect(autocommit=False) as obstacle:
                # Calibration has then written fits, and waits to write its scores.
                obstacle.execute("lock thetamart_store.scoring_persons in exclusive mode")
                build = copy.start_dbt("build")
                copy.waiting_backend()
                os.kill(int((tmp_path / "postgres/data/postmaster.pid").read_text().split()[0]), signal.SIGQUIT)
                wait_until(lambda: not server.is_running())
            build.communicate(timeout=60)
            assert build.returncode != 0
            server.start()
            assert copy.value("select count(*) from thetamart_store.fits") == 9
            assert "3 new fits" in copy.dbt("build")
        assert is_current(copy)
        assert copy.column(ids) == built.column(ids)
        assert copy.value("select count(distinct person_key) from person_scores_history") == len(built.column(ids))


@pytest.fixture
def small_disk(tmp_path):
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=150m", "tmpfs", tmp_path], capture_output=True)
    if mount.returncode:
        pytest.skip("this user may not mount a file system")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_a_full_disk(built, small_disk):
    with restored(built, small_disk) as (server, copy), watched(copy):
        copy.dbt("build")
        change_a_sitting(copy, 0)
        with copy.connect(autocommit=False) as obstacle:
            obstacle.execute("lock thetamart_store.fits in exclusive mode")
            build = copy.start_dbt("build")
            copy.waiting_backend()
            with suppress(OSError), (small_disk / "ballast").open("wb", buffering=0) as ballast:
                while True:
                    ballast.write(bytes(2**20))
        assert "No space left on device" in finish(build, ok=False)
        (small_disk / "ballast").unlink()
        server.start()
        wait_until(lambda: copy.value(LEFT_BEHIND) == 0)
        assert copy.value("select run_id from runs") == 2
        copy.dbt("retry")
        assert is_current(copy)
