"""The only node that reads the inputs. It takes one consistent copy of them and opens the run."""

from thetamart.digests import digest
from thetamart.steps.step import StepSession
from thetamart.warehouse import sources
from thetamart.warehouse.extraction import extract_changes
from thetamart.warehouse.runs import open_run
from thetamart.warehouse.session import Session


def extract(session: StepSession, inputs: str) -> str:
    build = session.build
    # On a connection of its own, because the step's first query fixes its snapshot.
    with Session(session.target) as lookout:
        relations = sources.locate(lookout, dict(lookout.rows(f"select * from {inputs}")), build.settings)
        lock = sources.lock_statement(lookout, relations)
    session.execute(lock)

    found = sources.describe(session, relations, build.settings)
    salt = digest(build.code_hash, build.settings.preparation)
    extraction = extract_changes(session, found, salt, everything=build.full_refresh)
    run_id = open_run(session, build.invocation_id, build.settings, sources.provenance(found), extraction.data_hash)
    if extraction.n_changed:
        session.import_next = ["thetamart.steps.calibrate", "thetamart.warehouse.suites"]
    return f"run {run_id}: {extraction.n_changed} of {extraction.n_exams} exams changed"
