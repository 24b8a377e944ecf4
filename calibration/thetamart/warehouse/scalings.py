"""Reads a cohort's marks, and appends its scaling and its ranking to the history store."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from thetamart.errors import Refusal
from thetamart.scaling.marks import MAX_SUBJECTS, Marks
from thetamart.scaling.ranking import Ranking
from thetamart.scaling.scaling import CohortScaling
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session

_PACKED = np.dtype([("person", "V16"), ("mark", ">f8")])


@dataclass(frozen=True)
class MarkMarts:
    marks: str
    read_marks: str
    subjects: str


@dataclass(frozen=True)
class Cohort:
    marks: Marks
    person_keys: np.ndarray  # in hex, by student number
    groups: dict[str, str]  # the required group of each subject that has one
    row_counts: dict[str, int]


def read_cohort(session: Session, marts: MarkMarts, exam_key: int, name: str) -> Cohort:
    subjects = session.rows(
        f"""select subject, max_mark::integer, required_group, coalesce(packed, '') as packed, n_rows, n_absent
            from {marts.subjects} left join (
                select subject, string_agg(uuid_send(person_key) || float8send(coalesce(mark, 'NaN')), '') as packed,
                       sum(n_rows) as n_rows, sum(n_absent) as n_absent
                from {marts.marks} where exam_key = $1 group by subject
            ) as marks using (subject) where exam_key = $1 order by subject collate "C" """,
        exam_key,
    )
    if len(subjects) > MAX_SUBJECTS:
        raise Refusal(
            f"The cohort {name} has {len(subjects):,} subjects, and the limit is {MAX_SUBJECTS}. Check the column."
        )
    parts = [np.frombuffer(subject.packed, _PACKED) for subject in subjects]
    rows, subject = np.concatenate(parts), np.repeat(np.arange(len(parts)), list(map(len, parts)))
    keys, student = np.unique(rows["person"], return_inverse=True)
    order = np.argsort(student, kind="stable")
    order = order[~np.isnan(rows["mark"][order])]
    names, maxima = pd.Index([row.subject for row in subjects]), np.array([row.max_mark for row in subjects])
    n_rows, n_absent = (sum(getattr(row, count) or 0 for row in subjects) for count in ("n_rows", "n_absent"))
    return Cohort(
        marks=Marks(student[order], subject[order], rows["mark"][order].astype(float), names, maxima, len(keys)),
        person_keys=np.array([key.hex() for key in keys.tolist()], dtype=object),
        groups={row.subject: row.required_group for row in subjects if row.required_group},
        row_counts={"raw_rows": n_rows, "absent_rows": n_absent, "repeated_rows": n_rows - n_absent - len(order)},
    )


def store_scaling(session: Session, run: Run, scaling_id: str, scaling: CohortScaling, groups: dict[str, str]) -> int:
    facts: dict[str, Any] = {f"reliability_{name}": value for name, value in scaling.reliability.items()}
    if scaling.instrument:
        facts |= {"instrument_delta": scaling.instrument.delta, "instrument_spread": scaling.instrument.spread}
    key = int(session.insert("scalings", scaling_id=scaling_id, run_id=run.run_id, **facts).scaling_key)
    subjects = scaling.subjects.assign(required_group=scaling.subjects.index.map(groups))
    # The statistics of a handful of students are their marks.
    statistics = subjects.filter(regex="^(mark|measurement)_")
    subjects[statistics.columns] = statistics[subjects["n_students"] >= run.settings.min_group_size]
    for name, table in {
        "subjects": subjects.reset_index(),
        "parameters": scaling.parameters,
        "conversions": scaling.conversions,
        "intervals": scaling.class_intervals,
        "pairs": scaling.pairs,
        "cuts": scaling.sensitivity(groups, run.settings.ranking),
    }.items():
        copy_frame(session, f"scaling_{name}", table, scaling_key=key)
    return key


def store_ranking(session: Session, ranking_id: str, scaling_key: int, cohort: Cohort, ranking: Ranking) -> int:
    marks, students = cohort.marks, ranking.students
    key = session.insert(
        "rankings",
        ranking_id=ranking_id,
        scaling_key=scaling_key,
        **cohort.row_counts,
        n_students=len(students),
        n_ranked=int(students["rank_best"].count()),
        n_provisional=int(students["is_provisional"].sum()),
    ).ranking_key
    given: dict[str, Any] = {"person_key": cohort.person_keys[marks.student], "subject": marks.subjects[marks.subject]}
    copy_frame(session, "ranking_marks", ranking.measurements.assign(**given, mark=marks.given), ranking_key=key)
    copy_frame(session, "ranking_students", students.assign(person_key=cohort.person_keys), ranking_key=key)
    return int(key)


def store_pseudonyms(session: Session, marts: MarkMarts, exam_key: int) -> None:
    session.execute(
        f"""insert into pseudonyms select distinct person_key, student_id from {marts.read_marks} where exam_key = $1
            on conflict do nothing""",
        exam_key,
    )
