"""Publishes the run with one row, or holds it for approval, once everything before it has completed and passed."""

from thetamart.steps.step import StepSession
from thetamart.warehouse.releasing import require_freezes_hold
from thetamart.warehouse.runs import current_run
from thetamart.warehouse.verdicts import require_assertions_hold

_JOINED_BY_VIEWS = """runs, publications, run_exams, exam_versions, exam_lessons, exam_items, run_samplings, run_links,
                      links, run_gradings, gradings, run_cohorts"""


def publish(session: StepSession) -> str:
    require_assertions_hold(session)
    run = current_run(session)
    if session.value("select 1 from publications where run_id = $1", run.run_id):
        return f"run {run.run_id} was already published"
    require_freezes_hold(session, run.run_id)
    is_held = run.settings.hold_publication
    session.execute(
        "insert into checked_runs (run_id, is_held) values ($1, $2) on conflict do nothing", run.run_id, is_held
    )
    if not is_held:
        session.insert("publications", run_id=run.run_id)
    # Autovacuum passes over tables this small, and without statistics a view on them can take many seconds.
    session.execute(f"analyze {_JOINED_BY_VIEWS}")
    return f"run {run.run_id} {'held for approval' if is_held else 'published'}"
