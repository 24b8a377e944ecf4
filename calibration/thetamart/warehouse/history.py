"""Appends exams, fits and scores to the history store."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from psycopg.types.json import Jsonb

from thetamart.options import ESTIMATOR_VERSION
from thetamart.warehouse.frames import copy_frame, read_frame
from thetamart.warehouse.marts import AllMarts
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session


def store_exams(session: Session, marts: AllMarts) -> None:
    """Keeps the audit, the catalog and the pseudonyms of every exam version that is new."""
    new = session.column(
        "select exam_key from extracted_fingerprints where fingerprint not in (select fingerprint from exam_versions)"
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
    session.execute(
        f"""insert into pseudonyms
            select distinct on (person_key) person_key, student_id from {marts.sittings}
            where exam_key = any($1::integer[]) and (exam_key, person_number) in (
                select exam_key, person_number from {marts.persons}
                where exam_key = any($1::integer[]) and outcome = 'kept'
            )
            on conflict do nothing""",
        new,
    )


def uncalibrated_exams(session: Session, marts: AllMarts, run: Run) -> list[Any]:
    return session.rows(
        f"""select exam_key, fingerprint from extracted_fingerprints
            where exam_key in (select exam_key from {marts.lessons})
              and fingerprint not in (select fingerprint from calibrations where calibration_key = $1)
            order by exam_key""",
        run.calibration_key,
    )


def stored_items(session: Session, fit_id: str) -> pd.DataFrame:
    query = 'select * from fit_items where fit_id = $1 order by content_id collate "C"'
    return read_frame(session, query, fit_id).set_index("content_id")


@dataclass(frozen=True)
class NewFit:
    fit_id: str
    input_hash: str
    items: pd.DataFrame
    n_persons: int
    status: str
    log_likelihood: float | None = None
    iterations: int | None = None
    n_nodes: int | None = None
    explanation: str | None = None


def store_fits(session: Session, run: Run, fits: list[NewFit]) -> None:
    if not fits:
        return
    shared = {"run_id": run.run_id, "estimator_version": ESTIMATOR_VERSION}
    options = Jsonb(run.settings.fit_options.model_dump(mode="json"))
    rows = [
        {name: value for name, value in vars(fit).items() if name != "items"}
        | {"n_items": len(fit.items), "converged": fit.status == "fitted", "options": options, **shared}
        for fit in fits
    ]
    session.copy("fits", rows[0], (list(row.values()) for row in rows))
    items = pd.concat({fit.fit_id: fit.items for fit in fits}, names=["fit_id", "content_id"])
    copy_frame(session, "fit_items", items.reset_index())


def store_group_scores(session: Session, marts: AllMarts, exam: Any, run: Run) -> None:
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
        run.calibration_key,
    )
