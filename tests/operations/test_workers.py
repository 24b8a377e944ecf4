"""One process, several processes and a Dask cluster give the same numbers."""

import os
import signal
import time

import pandas as pd
import pytest
from distributed import LocalCluster

from support.warehouse import finish, wait_until
from thetamart import Refusal, workers
from thetamart.cli.validating import parse_candidates
from thetamart.validation.recovery import SIZES, recover
from thetamart.workers import Workers

STUDY = {"study_sample_sizes": 200, "study_replicates": 30, "prior": "none"}
VIEWS = ("item_parameters", "study_estimates", "item_statistics", "lesson_reviews")


def experiment(**where):
    with Workers(**where) as pool:
        return recover(parse_candidates(["2pl", "3pl"]), SIZES[2:4], 4, 0, pool)


def test_a_cluster_that_loses_a_worker_gives_exactly_the_local_results(built, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_IN_PLACE", 0)
    alone = experiment(n_processes=1)
    pd.testing.assert_frame_equal(experiment(n_processes=2), alone, check_exact=True)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        build = built.start_dbt("build", scheduler=cluster.scheduler_address, **STUDY)
        busy = wait_until(
            lambda: [state.name for state in list(cluster.scheduler.workers.values()) if state.processing]
        )
        os.kill(cluster.workers[busy[0]].pid, signal.SIGKILL)
        finish(build)
        pd.testing.assert_frame_equal(experiment(scheduler=cluster.scheduler_address), alone, check_exact=True)
    assert built.value("select count(distinct fit_id) from study_requests") == 270
    on_cluster = built.published(VIEWS, without=["run_id"])
    built.execute("drop schema thetamart, thetamart_work, thetamart_store, thetamart_identity cascade")
    built.dbt("build", workers=1, **STUDY)
    assert built.published(VIEWS, without=["run_id"]) == on_cluster


def test_a_lost_process_or_scheduler_is_a_plain_refusal(monkeypatch, free_port):
    monkeypatch.setattr(workers, "_SECONDS_IN_PLACE", 0)
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.3)
    with Workers(2) as pool, pytest.raises(Refusal, match="A worker process was stopped"):
        list(pool.map(os._exit, [1, 1]))
    with Workers(scheduler=f"tcp://127.0.0.1:{free_port}") as pool, pytest.raises(Refusal, match="No Dask scheduler"):
        list(pool.map(time.sleep, [0]))
