"""Publishes the run with one row, once everything before it has completed and passed."""

from thetamart.steps.step import StepSession
from thetamart.warehouse.runs import current_run
from thetamart.warehouse.verdicts import require_assertions_hold


def publish(session: StepSession) -> str:
    require_assertions_hold(session)
    run_id = current_run(session).run_id
    if session.value("select 1 from publications where run_id = $1", run_id):
        return f"run {run_id} was already published"
    session.insert("publications", run_id=run_id)
    return f"run {run_id} published"
