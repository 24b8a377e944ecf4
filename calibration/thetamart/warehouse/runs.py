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
    recomputes: int | None = None  # the run that this one repeats, to verify it

    @property
    def estimator(self) -> object:
        """Part of the id of every stored result. A recomputation has its own, so that it reuses none."""
        return [ESTIMATOR_VERSION, "again"] if self.recomputes else ESTIMATOR_VERSION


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
    _list_exams(session, run, settings)
    return int(run.run_id)


def _list_exams(session: Session, run: Any, settings: Settings) -> None:
    """A freeze or an erasure gives an exam keys of its own, so that its earlier results are not reused."""
    rows = []
    for exam in session.rows(
        """select own.fingerprint, frozen.freeze_id, frozen.settings_run_id, n_erased
           from extracted_fingerprints as own
           left join (
               select distinct exam_id, freezes.freeze_id, settings_run_id
               from freezes_in_force as freezes join run_lessons using (run_id, exam_id)
           ) as frozen using (exam_id)
           left join (
               select fingerprint, sum(n_erased) as n_erased from calibrations join scorings using (scoring_key)
               where n_erased > 0 group by 1
           ) as erased using (fingerprint)
           where cohort is null"""
    ):
        keys: tuple[str | None, ...] = None, None
        if exam.freeze_id or exam.n_erased:
            keys = tuple(digest(key, exam.freeze_id, exam.n_erased) for key in (run.calibration_key, run.review_key))
        rows.append((run.run_id, exam.fingerprint, *keys, exam.settings_run_id, exam.freeze_id))
    columns = "run_id", "fingerprint", "calibration_key", "review_key", "settings_run_id", "freeze_id"
    session.copy("run_exams", columns, rows)


def open_recomputation(session: Session, run_id: int) -> int:
    """A copy of the run under other keys, for a transaction that is rolled back. It uses up no run id."""
    again = int(session.value("select max(run_id) + 1 from runs"))
    session.execute(
        f"""insert into runs overriding system value
            select {again}, invocation_id, extracted_at, source_version, jsonb_build_object('recomputes', run_id),
                   settings, calibration_key, review_key, package_versions from runs where run_id = {run_id};
            insert into run_exams
            select {again}, fingerprint, calibration_key || suffix, review_key || suffix, settings_run_id, freeze_id,
                   is_quarantined
            from run_exam_keys, lateral (select case when is_quarantined then '' else ' again' end) as own (suffix)
            where run_id = {run_id};
            insert into checked_runs (run_id, is_held) values ({again}, true)"""
    )
    return again


def carry_over(session: Session, run_id: int, exam_id: str, reason: str, raw_rows: int) -> None:
    """Gives the run a quarantined exam's last published results, if it has any."""
    source = session.value(
        """with last_good as (
               select keys.* from publications join run_exam_keys as keys using (run_id)
               join exam_versions using (fingerprint) where exam_id = $2 order by publication_id desc limit 1
           ),
           carried as (
               insert into run_exams
               select $1, fingerprint, calibration_key, review_key, settings_run_id, freeze_id, true from last_good
           )
           select coalesce(results_run_id, last_good.run_id)
           from last_good left join run_quarantines as earlier on (earlier.run_id, exam_id) = (last_good.run_id, $2)""",
        run_id,
        exam_id,
    )
    session.insert(
        "run_quarantines", run_id=run_id, exam_id=exam_id, reason=reason, raw_rows=raw_rows, results_run_id=source
    )


def settings_of_exam(session: Session, run: Run, settings_run_id: int) -> Settings:
    """A frozen exam is scored as it was when it was calibrated."""
    return run.settings if settings_run_id == run.run_id else settings_of_run(session, settings_run_id)


def settings_of_run(session: Session, run_id: int) -> Settings:
    return Settings.checked(session.value("select settings from runs where run_id = $1", run_id))


def frozen_lesson(session: Session, freeze_id: int | None, lesson_id: str) -> Any:
    """The row of run_lessons that the freeze keeps, or None."""
    query = """select lessons.* from freezes join run_lessons as lessons using (run_id, exam_id)
               where freezes.freeze_id = $1 and lesson_id = $2"""
    return next(iter(session.rows(query, freeze_id, lesson_id)), None) if freeze_id else None


def current_run(session: Session) -> Run:
    """The latest extraction, published or not."""
    (run,) = session.rows("select * from runs order by run_id desc limit 1")
    if run.package_versions["thetamart"] != __version__:
        raise Refusal("The current run was opened by another version of thetamart. Run a whole dbt build.")
    return Run(
        run.run_id, Settings.checked(run.settings), run.calibration_key, run.review_key, run.inputs.get("recomputes")
    )


def published_run_id(session: Session) -> int | None:
    run_id: int | None = session.value("select run_id from publications order by publication_id desc limit 1")
    return run_id


def published_run(session: Session, run_id: int | None) -> int:
    """The given run, which must have been published, or else the one that is published now."""
    published = session.column(
        "select run_id from publications join checked_runs using (run_id) order by publication_id desc"
    )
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
