"""Recomputes a published run from its prepared inputs, with the steps that made it, and compares the two."""

from dataclasses import asdict

import pandas as pd
import psycopg

from thetamart import __version__
from thetamart.errors import Refusal, some_of
from thetamart.steps.calibrate import calibrate
from thetamart.steps.grade import grade
from thetamart.steps.link import link
from thetamart.steps.review import review
from thetamart.steps.scale import scale
from thetamart.steps.step import BuildFacts, StepSession
from thetamart.steps.study import study
from thetamart.warehouse import ledger, store
from thetamart.warehouse.differences import compare_details, compare_runs
from thetamart.warehouse.marts import MARTS, AllMarts
from thetamart.warehouse.runs import open_recomputation, published_run, settings_of_run
from thetamart.warehouse.scalings import MarkMarts
from thetamart.warehouse.session import Session, Target
from thetamart.workers import Workers

_ALL_MARTS = AllMarts(
    **asdict(MARTS),
    join_audit="mart_thetamart__join_audit",
    persons="mart_thetamart__persons",
    sittings="int_thetamart__sittings",
)
_MARK_MARTS = MarkMarts("mart_thetamart__marks", "int_thetamart__read_marks", "mart_thetamart__subjects")


def verify(target: Target, run_id: int | None) -> tuple[int, int, dict[str, pd.DataFrame]]:
    """The run, the number of fits that were made again, and the rows that differ. Nothing is kept."""
    with store.reading_store(target) as session:
        run_id = published_run(session, run_id)
        settings = settings_of_run(session, run_id)
    facts = BuildFacts("verify", settings, "", [], False)
    # This machine's cores: the run's own cluster may be long gone.
    with Workers() as workers, StepSession(target, facts, workers) as session:
        store.take_lock(session)
        with session.transaction():
            _require_its_inputs(session, run_id)
            again = open_recomputation(session, run_id)
            calibrate(session, _ALL_MARTS)
            for step in (review, study, link, grade):
                step(session, MARTS)
            scale(session, _MARK_MARTS)
            found = compare_runs(session, run_id, again)
            tables = {name: getattr(found, name) for name in ("items", "links", "candidates", "conversions", "ranks")}
            tables |= compare_details(session, run_id, again)
            n_fits = session.value("select count(*) from fits where run_id = $1", again)
            raise psycopg.Rollback
    return run_id, n_fits, tables


def _require_its_inputs(session: Session, run_id: int) -> None:
    if (
        version := session.value("select package_versions ->> 'thetamart' from runs where run_id = $1", run_id)
    ) != __version__:
        raise Refusal(f"Run {run_id} was made by thetamart {version}. Verify it with that version.")
    changed = session.column(
        """select coalesce(exam_id, cohort, 'rows outside any exam') from (
               select fingerprint, exam_id, null as cohort from run_exams join exam_versions using (fingerprint)
               where run_id = $1 and not is_quarantined
               union all select fingerprint, null, cohort from run_cohorts where run_id = $1
           ) as own where fingerprint not in (select fingerprint from extracted_fingerprints) order by 1""",
        run_id,
    )
    if changed or ledger.incomplete(session, ["thetamart__gate"]):
        raise Refusal(
            f"The working tables no longer hold the inputs of run {run_id}{f' ({some_of(changed)})' * bool(changed)}, "
            "and history keeps no responses. Build from those inputs with the same settings, and hold_publication "
            "if the views must stay. Then verify again."
        )
