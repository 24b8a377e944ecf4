"""No way of running dbt publishes results that are unchecked, or mixed from two states of the inputs."""

import signal

import pytest

from support.faults import CONFLICT, ONE_STUDENT_FEWER
from support.warehouse import finish, wait_until
from support.watching import LEFT_BEHIND, watched


def test_dbt_run_skips_the_tests_but_not_the_checks(built):
    before = built.published()
    built.execute(CONFLICT)
    assert "copies of one answer disagree" in built.dbt("run", ok=False)
    assert built.published() == before


def test_no_selection_gets_round_a_check(built):
    before = built.published()
    built.execute(CONFLICT)
    for selection in (
        ["--select", "thetamart__extract", "thetamart__publish"],
        ["--exclude", "assert_thetamart__conflicting_copies"],
        ["--exclude", "thetamart__gate", "resource_type:test"],
        ["--select", "thetamart__calibrate+"],
    ):
        assert "to complete in the current run first" in built.dbt("build", *selection, ok=False)
    assert built.published() == before


def test_later_nodes_refuse_settings_other_than_the_runs(built):
    assert "settings differ" in built.dbt("build", "--select", "thetamart__calibrate+", prior="none", ok=False)


def test_a_second_build_or_a_load_is_refused_and_a_later_change_waits_for_the_next_run(built, tmp_path):
    built.execute(ONE_STUDENT_FEWER)
    n_rows = built.value("select count(*) from raw.responses")
    with watched(built), built.connect(autocommit=False) as obstacle:
        obstacle.execute("lock thetamart_work.int_thetamart__listings")
        first = built.start_dbt("build")
        built.waiting_backend()
        second = built.dbt("build", env={"DBT_TARGET_PATH": tmp_path, "DBT_LOG_PATH": tmp_path}, ok=False)
        (tmp_path / "late.csv").write_text("id,q1,q2,q3\na,1,0,1\nb,0,1,1\n")
        load = built.cli("load", tmp_path / "late.csv", ok=False)
        built.execute(CONFLICT)
    finish(first)
    assert "Another thetamart build or load is running" in second
    assert "Another thetamart build or load is running" in load
    assert built.column("select run_id from thetamart_store.runs order by 1") == [1, 2]
    assert built.value("select sum(raw_rows) from join_audit") == n_rows
    assert built.value("select min(n_persons) from fits where exam_id = 'math-1403'") == 356


def test_a_reload_in_progress_is_waited_for_and_never_looks_empty(built):
    with built.connect(autocommit=False) as loader:
        loader.execute("create temp table kept as select * from raw.responses; truncate raw.responses")
        build = built.start_dbt("build")
        built.waiting_backend()
        loader.execute("insert into raw.responses select * from kept")
    assert "0 of 4 exams changed" in finish(build)


def test_a_change_during_extraction_is_wholly_outside_it(built):
    built.execute(ONE_STUDENT_FEWER)
    n_rows = built.value("select count(*) from raw.responses")
    with watched(built), built.connect(autocommit=False) as obstacle:
        # Extraction stops here, after its fingerprints and before its copy.
        obstacle.execute("lock thetamart_work.extracted_requests")
        build = built.start_dbt("build")
        built.waiting_backend()
        built.execute(CONFLICT)
    finish(build)
    assert built.value("select sum(raw_rows) from join_audit") == n_rows
    assert built.value("select run_id from runs") == 2


@pytest.mark.parametrize(
    ("stop", "blocked_table", "resume"),
    [
        (signal.SIGKILL, "thetamart_store.scoring_persons in exclusive mode", "build"),
        (signal.SIGINT, "thetamart_store.publications in exclusive mode", "build"),
        (signal.SIGKILL, "thetamart_work.mart_thetamart__persons", "build"),
        (None, "thetamart_store.scoring_persons in exclusive mode", "retry"),
    ],
    ids=["killed in a step", "Ctrl-C while publishing", "killed in SQL", "connection lost"],
)
def test_an_interrupted_build_commits_nothing_leaves_nothing_and_can_be_finished(built, stop, blocked_table, resume):
    built = built.recording()
    before = built.published()
    built.execute(ONE_STUDENT_FEWER)
    with watched(built), built.connect(autocommit=False) as obstacle:
        obstacle.execute(f"lock {blocked_table}")
        build = built.start_dbt("build")
        backend = built.waiting_backend()
        if stop:
            build.send_signal(stop)
        else:
            built.execute("select pg_terminate_backend(%s)", backend)
        build.communicate(timeout=60)  # returns only when the worker has closed the pipe too
        assert build.returncode != 0
        wait_until(lambda: built.value(LEFT_BEHIND) == 0)
    assert built.published() == before

    built.dbt(resume)
    assert built.value("select min(n_persons) from fits where exam_id = 'math-1403'") == 356
    assert built.value("select count(*) from runs_history") == 2


def test_a_slow_reader_does_not_block_a_build(built):
    built.execute(ONE_STUDENT_FEWER)
    with built.connect(autocommit=False) as reader:
        reader.execute("select from runs, join_audit, fits, item_parameters, person_scores, quality_checks limit 1")
        built.dbt("build")
    assert built.value("select run_id from runs") == 2
