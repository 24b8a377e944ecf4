"""Opens the history store: the build lock, the format version and its migrations."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from thetamart.digests import digest
from thetamart.errors import Refusal
from thetamart.warehouse.session import Session, Target, quoted

_HERE = files("thetamart.warehouse")
_MIGRATIONS = sorted((_HERE / "migrations").iterdir(), key=lambda path: path.name)
FORMAT = len(_MIGRATIONS)
OLDEST_POSTGRESQL = 14
LOADED_MARK = "Created by thetamart load."  # the comment on such an input table
# Of the store's tables, only these ever change a row.
_MUTABLE = ["definitions", "store_format"]


def take_lock(session: Session) -> None:
    """One build or load at a time, per results schema. The lock lasts as long as the connection."""
    if session.connection.info.server_version < OLDEST_POSTGRESQL * 10_000:
        raise Refusal(f"thetamart needs PostgreSQL {OLDEST_POSTGRESQL} or newer.")
    session.execute("set idle_session_timeout = 0")
    key = f"thetamart {session.target.schema}"
    if not session.value("select pg_try_advisory_lock(hashtextextended($1, 0))", key):
        raise Refusal(
            f"Another thetamart build or load is running on the schema {session.target.schema}. "
            "Nothing was changed. Try again when it has finished."
        )


def stored_format(session: Session) -> int:
    """0 if there is no store yet. Refuses one that this version would misread."""
    schema = session.target.store_schema
    if session.value("select not has_schema_privilege(oid, 'usage') from pg_namespace where nspname = $1", schema):
        raise Refusal(f"This command needs the private schema {schema}. Connect as the role that builds.")
    table = quoted(schema, "store_format")
    found: int = session.value(f"select version from {table}") if session.exists(table) else 0
    if found > FORMAT:
        raise Refusal(
            f"The store in {schema} has format {found}, and this thetamart reads up to "
            f"format {FORMAT}. Nothing was changed. Upgrade thetamart."
        )
    return found


@contextmanager
def reading_store(target: Target) -> Iterator[Session]:
    """One snapshot of a store that has this version's format."""
    with Session(target) as session, session.transaction():
        if stored_format(session) < FORMAT:
            raise Refusal(f"The schema {target.schema} has no results of this thetamart version yet. Build first.")
        yield session


def open_store(session: Session) -> None:
    """Creates or migrates the store and the working tables, in one transaction. Needs the lock."""
    with session.transaction():
        found = stored_format(session)
        if found == 0:
            _create_private_schema(session, session.target.store_schema)
            _create_private_schema(session, session.target.identity_schema)
            session.execute("create table store_format as select 0 as version")
        if found < FORMAT:
            for migration in _MIGRATIONS[found:]:
                session.execute(migration.read_text("utf-8"))
            session.execute("update store_format set version = $1", FORMAT)
            _make_append_only(session)
        _create_work_tables(session)


@contextmanager
def changing_history(session: Session) -> Iterator[None]:
    """For erasure and pruning, inside their transaction. The lock that this takes does not block readers."""
    tables = _history_tables(session)
    session.execute("; ".join(f"alter table {table} disable trigger append_only" for table in tables))
    yield
    session.execute("; ".join(f"alter table {table} enable trigger append_only" for table in tables))


def vacuum(session: Session) -> None:
    """Frees deleted rows, and renews the planner's statistics, which hold samples of values."""
    query = """select oid::regclass::text from pg_class join pg_stat_user_tables on relid = oid
               where pg_has_role(relowner, 'usage')
                 and (schemaname = any($1) or obj_description(oid, 'pg_class') = $2)"""
    schemas = [session.target.store_schema, session.target.work_schema]
    # Truncating a table's empty end would lock readers out for a moment.
    session.execute(f"vacuum (analyze, truncate false) {', '.join(session.column(query, schemas, LOADED_MARK))}")


def tables_with(session: Session, schema: str, column: str) -> list[str]:
    names = session.column(
        """select relname from pg_class join pg_attribute on attrelid = pg_class.oid
           where relnamespace = to_regnamespace($1) and relkind = 'r' and attname = $2 order by 1""",
        quoted(schema),
        column,
    )
    return [quoted(schema, name) for name in names]


def is_defined(session: Session, relation: str, definition: object) -> bool:
    stored = session.value("select definition_hash from definitions where relation_name = $1", relation)
    return stored == digest(definition) and session.exists(relation)


def record_definition(session: Session, relation: str, definition: object) -> None:
    session.execute(
        """insert into definitions values ($1, $2) on conflict (relation_name)
           do update set definition_hash = $2 where definitions.definition_hash != $2""",
        relation,
        digest(definition),
    )


def _create_private_schema(session: Session, schema: str) -> None:
    """Undoes whatever the role's default privileges grant on a new schema."""
    if not session.value("select to_regnamespace($1)", quoted(schema)):
        session.execute(f"create schema {quoted(schema)}")
    for grantee in session.column(
        """select distinct case when acl.grantee = 0 then 'public' else acl.grantee::regrole::text end
           from pg_namespace, aclexplode(nspacl) as acl
           where nspname = $1 and acl.grantee not in (nspowner, quote_ident(current_user)::regrole)""",
        schema,
    ):
        session.execute(f"revoke all on schema {quoted(schema)} from {grantee}")


def _history_tables(session: Session) -> list[str]:
    query = "select tablename from pg_tables where schemaname = $1 and tablename != all($2) order by 1"
    return list(map(quoted, session.column(query, session.target.store_schema, _MUTABLE)))


def _make_append_only(session: Session) -> None:
    for table in _history_tables(session):
        session.execute(
            f"""create or replace trigger append_only before update or delete or truncate on {table}
                for each statement execute function refuse_change()"""
        )


def _create_work_tables(session: Session) -> None:
    work = session.target.work_schema
    definition = (_HERE / "work_tables.sql").read_text("utf-8")
    tables = [quoted(work, name) for name in re.findall(r"create unlogged table (\w+)", definition)]
    if is_defined(session, tables[0], definition) and all(map(session.exists, tables)):
        return
    if not session.exists(tables[0]):
        _create_private_schema(session, work)
    session.execute(f"drop table if exists {', '.join(tables)} cascade")
    session.execute(definition.replace("create unlogged table ", f"create unlogged table {quoted(work)}."))
    record_definition(session, tables[0], definition)
