"""Writes loaded exams into the input tables: all or nothing, and only into tables that a load created."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.inputs import INPUTS, MARK_INPUTS, RESPONSE_INPUTS
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.loading_marks import write_cohorts
from thetamart.warehouse.session import Session, Target, literal, quoted
from thetamart.warehouse.store import LOADED_MARK, take_lock

_LOADS = "thetamart_loads"
_COLUMNS = {name: table.columns for name, table in INPUTS.items()} | {
    _LOADS: {"exam_id": "text", "data_hash": "text", "key_hash": "text"}
}
_ROWS_PER_HASH = 5_000_000
_KEY_COLUMNS = ["answer_key", "is_active"]
_BY_REQUEST = ("responses", "lesson_scores")


def write_load(
    target: Target, schema: str, tables: dict[str, pd.DataFrame], defines_lessons: bool, replace: bool
) -> list[str]:
    """Returns what happened to each exam and cohort, in words."""
    outcomes = {}
    with Session(target, [schema]) as session:
        take_lock(session)
        with session.transaction():
            if "exams" in tables:
                _create_tables(session, schema, [*RESPONSE_INPUTS, _LOADS])
                own = {name: frame for name, frame in tables.items() if name in RESPONSE_INPUTS}
                outcomes["exam"] = _write_changed_exams(session, own, defines_lessons, replace)
            if "marks" in tables:
                _create_tables(session, schema, MARK_INPUTS)
                outcomes["cohort"] = write_cohorts(session, tables, replace)
    return [
        f"{outcome}: {kind} {some_of(name for name in own if own[name] == outcome)}."
        for kind, own in outcomes.items()
        for outcome in dict.fromkeys(own.values())
    ]


def loaded_tables(session: Session, schema: str) -> dict[str, bool]:
    """The input tables in the schema, and whether a load created each."""
    query = """select relname, obj_description(oid, 'pg_class') is not distinct from $3 from pg_class
               where relnamespace = to_regnamespace($1) and relname = any($2)"""
    return dict(session.rows(query, quoted(schema), list(_COLUMNS), LOADED_MARK))


def _write_changed_exams(
    session: Session, tables: dict[str, pd.DataFrame], defines_lessons: bool, replace: bool
) -> dict[str, str]:
    hashes = _hashes(tables)
    held = {row.exam_id: row for row in session.rows(f"select * from exams left join {_LOADS} using (exam_id)")}
    other_data = [exam for exam, (data, _) in hashes.items() if exam in held and held[exam].data_hash != data]
    if other_data and not replace:
        raise Refusal(
            f"The exam {some_of(other_data)} is already loaded, with other data or options. Nothing was "
            "changed. Use --replace to replace it, or --exam to load this under another id."
        )
    changed = [exam for exam in hashes if replace or exam not in held or held[exam].key_hash != hashes[exam][1]]
    _write_lessons(session, tables["lessons"], defines_lessons, replace)
    if changed:
        _write_exams(session, _of_exams(tables, changed), changed)
        session.copy(_LOADS, _COLUMNS[_LOADS], [(exam, *hashes[exam]) for exam in changed])
    return dict.fromkeys(hashes, "Already loaded, so nothing changed") | {
        exam: "Loaded" if exam not in held else "Replaced" if replace else "Updated the key of" for exam in changed
    }


def _exam_of_rows(tables: dict[str, pd.DataFrame], name: str) -> pd.Categorical:
    if name not in _BY_REQUEST:
        return pd.Categorical(tables[name]["exam_id"])
    requests, ids = tables["requests"], pd.Categorical(tables[name]["request_id"])
    positions = pd.Index(requests["request_id"].astype(object)).get_indexer(ids.categories)
    exams = pd.Categorical(requests["exam_id"])
    return pd.Categorical.from_codes(exams.codes[positions][ids.codes], exams.categories)


def _of_exams(tables: dict[str, pd.DataFrame], exams: list[str]) -> dict[str, pd.DataFrame]:
    is_all = len(exams) == len(tables["exams"])
    return {
        name: frame if is_all else frame[_exam_of_rows(tables, name).isin(exams)]
        for name, frame in tables.items()
        if name != "lessons"
    }


def _hashes(tables: dict[str, pd.DataFrame]) -> dict[str, tuple[str, str]]:
    """Per exam, a hash of its data and one of its key. Neither depends on the order of rows."""

    def sums(name: str, frame: pd.DataFrame) -> dict[str, int]:
        exams = _exam_of_rows(tables, name)
        totals = np.zeros(len(exams.categories), dtype=np.uint64)
        for start in range(0, len(frame), _ROWS_PER_HASH):
            rows = slice(start, start + _ROWS_PER_HASH)
            np.add.at(totals, exams.codes[rows], pd.util.hash_pandas_object(frame.iloc[rows], index=False).to_numpy())
        return dict(zip(exams.categories, totals.tolist(), strict=True))

    questions = tables["questions"]
    keyless = tables | {"questions": questions.drop(columns=[*_KEY_COLUMNS, "position"], errors="ignore")}
    data = {name: sums(name, frame) for name, frame in keyless.items() if name != "lessons"}
    keys = sums("questions", questions.filter(["question_id", *_KEY_COLUMNS]))
    return {
        exam: (digest({name: of[exam] for name, of in data.items() if exam in of}), digest(keys.get(exam)))
        for exam in tables["exams"]["exam_id"]
    }


def _create_tables(session: Session, schema: str, names: Sequence[str]) -> None:
    is_ours = loaded_tables(session, schema)
    if foreign := [f"{schema}.{name}" for name in names if not is_ours.get(name, True)]:
        raise Refusal(
            f"{some_of(foreign)} was not created by thetamart load, so nothing was changed. Load into another "
            "schema with --set source_schema=NAME, and set THETAMART_SCHEMA to keep its results apart too."
        )
    if not session.value("select to_regnamespace($1)", quoted(schema)):
        session.execute(f"create schema {quoted(schema)}")
    for name in names:
        if name not in is_ours:
            session.execute(f"create table {name} (); comment on table {name} is {literal(LOADED_MARK)}")
        present = session.column("select attname from pg_attribute where attrelid = $1::regclass", name)
        if new := [f"add column {column} {kind}" for column, kind in _COLUMNS[name].items() if column not in present]:
            session.execute(f"alter table {name} {', '.join(new)}")


def _write_lessons(session: Session, lessons: pd.DataFrame, defines_lessons: bool, replace: bool) -> None:
    """Lessons are shared by all exams."""
    session.execute("create table thetamart_new_lessons (like lessons)")
    copy_frame(session, "thetamart_new_lessons", lessons)
    differing = session.column(
        """select lesson_id from thetamart_new_lessons as new join lessons as old using (lesson_id)
           where (new.*) is distinct from (old.*)"""
    )
    if defines_lessons and differing and not replace:
        raise Refusal(
            f"The lesson {some_of(differing)} is already loaded, with another name, parent or selection. "
            "Nothing was changed. Use --replace to change it for all exams."
        )
    if defines_lessons:
        session.execute("delete from lessons where lesson_id = any($1)", differing)
    session.execute(
        """insert into lessons
           select * from thetamart_new_lessons where lesson_id not in (select lesson_id from lessons);
           drop table thetamart_new_lessons"""
    )


def _write_exams(session: Session, tables: dict[str, pd.DataFrame], exams: list[str]) -> None:
    old_requests = session.column("select request_id from requests where exam_id = any($1)", exams)
    for name in _BY_REQUEST if old_requests else ():
        session.execute(
            f"delete from {name} where request_id in (select request_id from requests where exam_id = any($1))",
            exams,
        )
    for name in {*RESPONSE_INPUTS, _LOADS} - {"lessons", *_BY_REQUEST}:
        session.execute(f"delete from {name} where exam_id = any($1)", exams)
    for name, frame in tables.items():
        copy_frame(session, name, frame)
        session.execute(f"analyze {name}")

    if clashes := session.column(
        """select distinct old.exam_id from requests as old join requests as new using (request_id)
           where new.exam_id = any($1) and old.exam_id != all($1)""",
        exams,
    ):
        raise Refusal(
            f"These requests reuse ids of the loaded exam {some_of(clashes)}. Nothing was changed. "
            "Give every sitting a request_id of its own."
        )
    # Shared ids match whatever their letter case, and keep the spelling that was loaded first.
    session.execute(
        """with shared as (select questions.* from questions join exams using (exam_id) where content_scope is null)
           update questions set content_id = known.content_id
           from (
               select min(content_id) as content_id from shared where exam_id != all($1) group by lower(content_id)
           ) as known
           where lower(questions.content_id) = lower(known.content_id) and questions.content_id != known.content_id
             and questions.question_id = questions.exam_id || ':' || questions.content_id
             and questions.exam_id = any($1) and questions.exam_id in (select exam_id from shared)""",
        exams,
    )
