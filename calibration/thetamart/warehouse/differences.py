"""What differs between two runs. It reads the store, so either may be held."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from thetamart.settings import Settings
from thetamart.warehouse.frames import read_frame
from thetamart.warehouse.releasing import require_checked
from thetamart.warehouse.session import Session

# Smaller differences are the rounding of floating-point sums.
_NOISE = 1e-9

# Each gives the rows of one run.
_INPUTS = """select 'exam' as kind, exam_id as name, fingerprint, raw_rows
             from run_exams join exam_versions using (fingerprint) where run_id = {run} and exam_id is not null
             union all select 'cohort', cohort, fingerprint, raw_rows
             from run_cohorts join rankings using (ranking_key) where run_id = {run}"""
_ITEMS = """select exam_id, lesson_id, content_id, answer_key, a, b
            from run_lessons join exam_items using (fingerprint, lesson_id) join fit_items using (fit_id, content_id)
            where run_id = {run}"""
_LINKS = """select exam_id, lesson_id, status, slope, intercept
            from run_links join links using (link_number) left join link_constants using (link_number, method)
            where run_id = {run}"""
_GRADED = "run_lessons left join run_gradings using (run_id, fingerprint, lesson_id)"
_CANDIDATES = f"""select exam_id, lesson_id, person_key, theta, score, level from (
                      select exam_id, lesson_id, scoring_key, grading_key from {_GRADED} where run_id = {{run}}
                      except select exam_id, lesson_id, scoring_key, grading_key from {_GRADED} where run_id = {{other}}
                  ) as changed join scoring_persons using (scoring_key)
                  left join grading_persons using (grading_key, person_key)"""
_CONVERSIONS = """select cohort, subject, mark, measurement
                  from run_cohorts join rankings using (ranking_key) join scaling_conversions using (scaling_key)
                  where run_id = {run}"""
_RANKS = """select cohort, person_key, aggregate, rank::float8, rank_best::float8, rank_worst::float8
            from run_cohorts join ranking_students using (ranking_key) where run_id = {run}"""
_ERRORS = "select * from run_lessons join fit_items using (fit_id) where run_id = {run}"
_ABILITIES = "select * from run_lessons join scoring_persons using (scoring_key) where run_id = {run}"
_FLAGS = """select * from run_lessons join reviews using (fingerprint, review_key, lesson_id)
            join review_flags using (review_number) where run_id = {run}"""
_SAMPLES = """select * from run_samplings join exam_versions using (fingerprint)
              join samples using (pool_fit_id, seed, sample_size) join fit_items using (fit_id)
              where run_id = {run} and replicate <= n_replicates"""
_MEASUREMENTS = "select * from run_cohorts join ranking_marks using (ranking_key) where run_id = {run}"


@dataclass(frozen=True)
class Differences:
    """Frames hold only rows that differ: `change` says how, and each value has an old_ and a new_ column."""

    settings: dict[str, tuple[Any, Any]]
    inputs: pd.DataFrame
    items: pd.DataFrame
    links: pd.DataFrame
    candidates: pd.DataFrame
    conversions: pd.DataFrame
    ranks: pd.DataFrame


def compare_runs(session: Session, old: int, new: int) -> Differences:
    for run_id in (old, new):
        require_checked(session, run_id)

    changed = partial(_changed, session, old, new)
    before, after = (_settings(session, run_id) for run_id in (old, new))
    return Differences(
        settings={name: (before[name], after[name]) for name in after if before[name] != after[name]},
        inputs=changed(_INPUTS, "kind, name", "raw_rows", "fingerprint"),
        items=changed(_ITEMS, "exam_id, lesson_id, content_id", "a b", "answer_key"),
        links=changed(_LINKS, "exam_id, lesson_id", "slope intercept", "status"),
        candidates=changed(_CANDIDATES, "exam_id, lesson_id, person_key", "theta score", "level"),
        conversions=changed(_CONVERSIONS, "cohort, subject, mark", "measurement"),
        ranks=changed(_RANKS, "cohort, person_key", "aggregate rank rank_best rank_worst"),
    )


def compare_details(session: Session, old: int, new: int) -> dict[str, pd.DataFrame]:
    """What a person who approves a run need not read, and a verification must."""
    changed, item = partial(_changed, session, old, new), "exam_id, lesson_id, content_id"
    return {
        "standard errors": changed(_ERRORS, item, "c d a_se b_se d_se", "stability"),
        "errors of abilities": changed(_ABILITIES, "exam_id, lesson_id, person_key", "theta_se person_fit"),
        "flags": changed(_FLAGS, f"{item}, queue_position", "", "flag suggested_key"),
        "samples": changed(_SAMPLES, f"{item}, purpose, sample_size, replicate", "a b"),
        "measurements": changed(_MEASUREMENTS, "cohort, subject, person_key", "mark measurement"),
    }


def _changed(
    session: Session, old: int, new: int, query: str, keys: str, numbers: str, words: str = ""
) -> pd.DataFrame:
    values = [*numbers.split(), *words.split()]
    tests = [f"abs(old.{name} - new.{name}) > {_NOISE}" for name in numbers.split()]
    tests += [f"old.{name} != new.{name}" for name in words.split()]
    tests += [f"(old.{name} is null) != (new.{name} is null)" for name in [*values, keys.split(", ")[0]]]
    student = ", student_id" * ("person_key" in keys)
    return read_frame(
        session,
        f"""select {keys}{student},
                case when old.{keys.split(", ")[0]} is null then 'added'
                     when new.{keys.split(", ")[0]} is null then 'removed' else 'changed' end as change,
                {", ".join(f"old.{name} as old_{name}, new.{name} as new_{name}" for name in values)}
            from ({query.format(run=old, other=new)}) as old
            full join ({query.format(run=new, other=old)}) as new using ({keys})
            {"left join pseudonyms using (person_key)" * bool(student)}
            where {" or ".join(tests)} order by {keys.replace("person_key", "student_id")}""",
    )


def _settings(session: Session, run_id: int) -> dict[str, Any]:
    """With the defaults of settings that an earlier version lacked, and with what else a run is made under."""
    (run,) = session.rows("select settings, package_versions from runs where run_id = $1", run_id)
    frozen = session.column(
        """select exam_id from run_lessons where run_id = $1 and freeze_id is not null
           union select cohort from run_cohorts where run_id = $1 and freeze_id is not null order by 1""",
        run_id,
    )
    extras = {"thetamart version": run.package_versions["thetamart"], "frozen": frozen}
    return Settings.checked(run.settings).model_dump(mode="json") | extras
