"""Appends exams, fits and scores to the history store."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from thetamart.options import ESTIMATOR_VERSION
from thetamart.warehouse.frames import CsvRows, as_rows
from thetamart.warehouse.marts import AllMarts
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session


def store_exams(session: Session, marts: AllMarts) -> None:
    """Keeps the audit and the catalog of every exam version that is new."""
    new = session.column(
        """select exam_key from extracted_fingerprints
           where cohort is null and fingerprint not in (select fingerprint from exam_versions)"""
    )
    for table, mart in (
        ("exam_versions", marts.join_audit),
        ("exam_lessons", marts.lessons),
        ("exam_items", marts.questions),
    ):
        columns = [column.name for column in session.execute(f"select * from {table} limit 0").description or ()]
        session.execute(
            f"""insert into {table} select fingerprint, {", ".join(f"mart.{name}" for name in columns[1:])}
                from {mart} as mart join extracted_fingerprints using (exam_key) where exam_key = any($1::integer[])""",
            new,
        )


def store_pseudonyms(session: Session, marts: AllMarts, exam: Any) -> None:
    session.execute(
        f"""insert into pseudonyms
            select distinct on (person_key) person_key, student_id from {marts.sittings}
            where exam_key = $1
              and person_number in (select person_number from {marts.persons} where exam_key = $1 and outcome = 'kept')
            on conflict do nothing""",
        exam.exam_key,
    )


def uncalibrated_exams(session: Session, marts: AllMarts, run: Run) -> list[Any]:
    return session.rows(
        f"""select exam_key, exam_id, keys.* from extracted_fingerprints join run_exam_keys as keys using (fingerprint)
            where run_id = $1 and exam_key in (select exam_key from {marts.lessons})
              and (fingerprint, calibration_key) not in (select fingerprint, calibration_key from calibrations)
            order by exam_key""",
        run.run_id,
    )


@dataclass(frozen=True)
class NewFit:
    facts: dict[str, Any]  # columns of the table fits
    items: pd.DataFrame
    thresholds: pd.DataFrame


def fit_rows(run_id: int, fits: list[NewFit]) -> dict[str, CsvRows]:
    """By table. It needs no database, so a worker can make them."""
    facts = pd.DataFrame([fit.facts for fit in fits], dtype=object)
    rows = {"fits": as_rows(facts, run_id=run_id, estimator_version=ESTIMATOR_VERSION)}
    for name in ("items", "thresholds"):
        if tables := {fit.facts["fit_id"]: table for fit in fits if len(table := getattr(fit, name))}:
            rows[f"fit_{name}"] = as_rows(pd.concat(tables, names=["fit_id", "content_id"]).reset_index())
    return rows


def store_group_scores(session: Session, marts: AllMarts, exam: Any) -> None:
    session.execute(
        f"""with memberships as (select * from {marts.groups} where exam_key = $1)
            insert into group_scores
            select $2, scoring_key, attribute, value, count(*),
                   avg(theta order by theta), stddev_samp(theta order by theta)
            from scoring_persons
            cross join (select distinct attribute from memberships) as attributes
            left join memberships using (person_key, attribute)
            where theta is not null and scoring_key = any(array(
                select scoring_key from calibrations where fingerprint = $2 and calibration_key = $3
                except select scoring_key from group_scores where fingerprint = $2
            ))
            group by scoring_key, attribute, value""",
        exam.exam_key,
        exam.fingerprint,
        exam.calibration_key,
    )
