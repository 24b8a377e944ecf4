"""Verifying, pruning and upgrading the store."""

import gzip
from pathlib import Path

import pandas as pd

from support.faults import ONE_STUDENT_FEWER
from support.marks import SIX
from thetamart.demo.cohort import simulate_cohort
from thetamart.demo.database import write_tables

SETTINGS = {"study_sample_sizes": 100, "study_replicates": 2, "reporting": {"cuts": {"pass": 480}}}


def test_verify_recomputes_everything_and_prune_keeps_what_is_in_use(built):
    write_tables(built.target, {"marks": simulate_cohort(1000, SIX)[0]})
    built.dbt("build", prior="none", **SETTINGS)
    built.cli("freeze", "--exam", "math-1404")
    built.execute(f"{ONE_STUDENT_FEWER}; delete from raw.marks where student_id = 1")
    built.dbt("build", **SETTINGS)
    counts = "select count(*) from thetamart_store.fits union all select max(run_id) from thetamart_store.runs"
    before = built.column(counts)
    assert "Run 3 is verified. 27 fits" in built.cli("verify")
    assert built.column(counts) == before
    assert "no longer hold the inputs of run 1 (math-1403)" in built.cli("verify", 1, ok=False)

    every = built.column("select viewname from pg_views where schemaname = 'thetamart'")
    views = [view for view in every if f"{view}_history" in every]
    shown = built.published(views)
    assert "would delete run 1." in built.cli("prune", "--keep", 1, ok=False)
    built.cli("unfreeze", "--exam", "math-1404")
    assert "Deleted run 1:" in built.cli("prune", "--keep", 1, "--yes")
    assert built.published(views) == shown
    assert built.column("select distinct run_id from person_scores_history order by 1") == [2, 3]
    assert built.value("select count(*) from thetamart_store.fits") == before[0] - 3
    assert "did not pass every check" in built.cli("publish", 1, ok=False)

    built.execute(
        """set session_replication_role = replica;
           update thetamart_store.scoring_persons set theta = theta + 1e-6 where n_correct = 3;
           update thetamart_store.scaling_conversions set measurement = measurement + 0.001 where mark = 50;
           update thetamart_store.fit_items set a_se = 2 * a_se where content_id = 'math-1405-physics-01'"""
    )
    output = built.cli("verify", ok=False)
    assert [line.split(":")[0].strip() for line in output.splitlines()[1:-1]] == [
        "candidates",
        "conversions",
        "standard errors",
    ]


def test_a_store_of_format_1_opens_whole_under_its_users_views(empty):
    """The dump is of a synthetic exam, as version 0.1.0 loaded and built it."""
    empty.execute(gzip.decompress((Path(__file__).parent / "format_1.sql.gz").read_bytes()).decode())
    empty.execute("create view public.mine as select content_id, a from item_parameters")
    views = empty.column("select viewname from pg_views where schemaname = 'thetamart' and viewname like '%history'")
    before = {
        view: empty.frame(f"select * from {view} as v order by v::text") for view in views if view != "runs_history"
    }
    assert len(before["person_scores_history"]) == 60
    assert len(before["study_requests_history"]) == 2

    assert "0 new fits" in empty.dbt("build")
    for view, rows in before.items():
        columns = ", ".join(rows.columns)
        after = empty.frame(f"select * from (select {columns} from {view} where run_id = 1) as v order by v::text")
        pd.testing.assert_frame_equal(after, rows)
    assert empty.value("select count(*) from mine") == 8
    assert "Candidates: no change" in empty.cli("diff")
    empty.cli("publish", 1)
    assert empty.value("select count(distinct person_key) from person_scores_history") == 60
