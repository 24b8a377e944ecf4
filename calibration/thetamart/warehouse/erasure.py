"""Removes one student from everything that the product holds."""

from dataclasses import dataclass

from thetamart.warehouse.ledger import among
from thetamart.warehouse.loading import loaded_tables
from thetamart.warehouse.session import Session, quoted
from thetamart.warehouse.store import changing_history, tables_with


@dataclass(frozen=True)
class Erasure:
    n_history_rows: int
    n_loaded_rows: int
    working_tables: list[str]  # those that lost rows
    own_sources: list[str]  # the team's relations that hold, or may hold, the student

    @property
    def found_anything(self) -> bool:
        return bool(self.n_history_rows or self.n_loaded_rows or self.working_tables)


def erase(session: Session, student_id: str, source_schema: str, by: str) -> Erasure:
    """In the caller's transaction, under the build lock. The id is only ever a parameter, so no log sees it."""
    person_key = session.value("select person_key from pseudonyms where student_id = $1", student_id)
    schemas = {source_schema, *session.column("select distinct settings ->> 'source_schema' from runs")}
    erasure = Erasure(
        working_tables=_from_working_tables(session, student_id, person_key),
        n_history_rows=_from_history(session, student_id, person_key),
        n_loaded_rows=sum(_from_loaded_tables(session, schema, student_id) for schema in schemas),
        own_sources=_own_sources(session),
    )
    if erasure.found_anything:
        session.insert("removals", kind="erasure", created_by=by, detail="One student was erased.")
    return erasure


def _from_history(session: Session, student_id: str, person_key: object) -> int:
    tables = tables_with(session, session.target.store_schema, "person_key")
    with changing_history(session):
        # The mean of a group of one is that student's score, and its name may be theirs.
        session.execute(
            """update group_scores set value = 'erased', mean_theta = null
               where n_persons = 1 and (value = $2 or (scoring_key, mean_theta) in (
                   select scoring_key, theta from scoring_persons where person_key = $1
               ))""",
            person_key,
            student_id,
        )
        # A result that has lost a row gets another id, so that no later run takes it for whole.
        for result, rows in (("scoring", "scoring_persons"), ("ranking", "ranking_students")):
            session.execute(
                f"""update {result}s set n_erased = n_erased + 1, {result}_id = 'erased from ' || {result}_key
                    where {result}_key in (select {result}_key from {rows} where person_key = $1)""",
                person_key,
            )
        return sum(
            session.execute(f"delete from {table} where person_key = $1", person_key).rowcount for table in tables
        )


def _from_working_tables(session: Session, student_id: str, person_key: object) -> list[str]:
    """Whole exams go, since their other tables hold the student under numbers. The next build remakes them."""
    work, exam_keys = session.target.work_schema, set[int]()
    for column, value in (("student_id", student_id), ("row_id", student_id), ("person_key", person_key)):
        for table in tables_with(session, work, column):
            exam_keys.update(session.column(f"select distinct exam_key from {table} where {column} = $1", value))
    if not exam_keys:
        return []
    session.execute("delete from completed_nodes")
    tables = [table for table in tables_with(session, work, "exam_key") if table != quoted(work, "exam_keys")]
    return [table for table in tables if session.execute(f"delete from {table} where {among(exam_keys)}").rowcount]


def _from_loaded_tables(session: Session, schema: str, student_id: str) -> int:
    ours = {name: quoted(schema, name) for name, is_ours in loaded_tables(session, schema).items() if is_ours}
    requests = f"request_id in (select request_id from {ours.get('requests')} where student_id = $1)"
    conditions = dict.fromkeys(["responses", "lesson_scores"], requests)
    conditions |= dict.fromkeys(["requests", "student_groups", "marks"], "student_id = $1")
    return sum(
        session.execute(f"delete from {ours[name]} where {condition}", student_id).rowcount
        for name, condition in conditions.items()
        if name in ours
    )


def _own_sources(session: Session) -> list[str]:
    inputs = session.value("select inputs from runs order by run_id desc limit 1") or {}
    relations = [
        inputs[name]["relation"] for name in inputs if name not in ("exams", "lessons", "questions", "subjects")
    ]
    found = session.rows(
        """select nspname, relname from unnest($1::text[]) as relation join pg_class on oid = to_regclass(relation)
           join pg_namespace on pg_namespace.oid = relnamespace order by 1, 2""",
        relations,
    )
    return [f"{schema}.{name}" for schema, name in found if not loaded_tables(session, schema).get(name)]
