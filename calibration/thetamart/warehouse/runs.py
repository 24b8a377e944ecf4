"""A run: one extraction, and the settings under which everything after it works."""

import platform
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from psycopg.types.json import Jsonb

from thetamart import __version__
from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.options import ESTIMATOR_VERSION
from thetamart.settings import Settings
from thetamart.warehouse.session import Session

_PACKAGES = (
    "dbt-core",
    "dbt-postgres",
    "great-expectations",
    "numpy",
    "pandas",
    "psycopg",
    "scipy",
    "sqlalchemy",
)


@dataclass(frozen=True)
class Run:
    run_id: int
    settings: Settings
    calibration_key: str
    review_key: str


def open_run(session: Session, invocation_id: str, settings: Settings, inputs: object, data_hash: str) -> int:
    versions = {name: version(name) for name in _PACKAGES} | {
        "thetamart": __version__,
        "python": platform.python_version(),
        "postgresql": session.value("show server_version"),
    }
    calibration_key = digest(settings.calibration, ESTIMATOR_VERSION)
    run = session.insert(
        "runs",
        invocation_id=invocation_id,
        extracted_at=session.value("select now()"),
        source_version=settings.source_version or data_hash,
        inputs=Jsonb(inputs),
        settings=Jsonb(settings.model_dump(mode="json")),
        calibration_key=calibration_key,
        review_key=digest(calibration_key, settings.review_cuts.model_dump()),
        package_versions=Jsonb(versions),
    )
    session.execute(
        "insert into run_exams select $1, fingerprint from extracted_fingerprints where cohort is null", run.run_id
    )
    return int(run.run_id)


def current_run(session: Session) -> Run:
    """The latest extraction, published or not."""
    (run,) = session.rows("select * from runs order by run_id desc limit 1")
    if run.package_versions["thetamart"] != __version__:
        raise Refusal("The current run was opened by another version of thetamart. Run a whole dbt build.")
    return Run(run.run_id, Settings.checked(run.settings), run.calibration_key, run.review_key)


def published_run_id(session: Session) -> int | None:
    run_id: int | None = session.value("select run_id from publications order by publication_id desc limit 1")
    return run_id


def published_run(session: Session, run_id: int | None) -> int:
    """The given run, which must have been published, or else the one that is published now."""
    published = session.column("select run_id from publications order by publication_id desc")
    if not published:
        raise Refusal("No run has been published yet. Build first.")
    if run_id is not None and run_id not in published:
        raise Refusal(f"Run {run_id} was not published. The published runs are {some_of(dict.fromkeys(published))}.")
    return run_id or int(published[0])


def lessons_of_run(session: Session, run_id: int) -> dict[tuple[str, str], list[Any]]:
    """The rows of run_lessons by track and lesson, from the earliest exam."""
    by_lesson = defaultdict(list)
    query = 'select * from run_lessons where run_id = $1 order by year, exam_id collate "C", lesson_id'
    for lesson in session.rows(query, run_id):
        by_lesson[lesson.track or "", lesson.lesson_id].append(lesson)
    return by_lesson
