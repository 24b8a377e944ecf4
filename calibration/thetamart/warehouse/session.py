"""A connection to the warehouse, with our private schemas on its search path."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

import psycopg
from psycopg.rows import namedtuple_row
from psycopg.sql import Identifier, Literal

from thetamart.errors import Refusal

# Our statements join whole exams on several keys at once, where the planner underestimates and picks
# nested loops that take hours, or sorts every response to group them.
# The last line makes the server drop the work of a client that was killed.
_TUNING = """
    set enable_nestloop = off;
    set enable_mergejoin = off;
    set enable_sort = off;
    set jit = off;
    set work_mem = '128MB';
    set default_statistics_target = 20;
    select set_config('client_connection_check_interval', '500', false) where version() !~* 'visual|msvc|mingw';
"""


def quoted(*names: str) -> str:
    return Identifier(*names).as_string()


def literal(value: object) -> str:
    return Literal(value).as_string()


@dataclass(frozen=True)
class Target:
    """How to connect, and where results are."""

    connect: dict[str, Any] = field(repr=False)
    schema: str
    role: str | None = None

    @property
    def work_schema(self) -> str:
        return f"{self.schema}_work"

    @property
    def store_schema(self) -> str:
        return f"{self.schema}_store"

    @property
    def identity_schema(self) -> str:
        return f"{self.schema}_identity"

    def open(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(
            **{"application_name": "thetamart", **self.connect, "client_encoding": "utf8"}, autocommit=True
        )
        connection.execute(_TUNING)
        if self.role:
            # Unquoted, as dbt sends it, so that both fold its case alike.
            connection.execute(f"set role {self.role}")
        return connection


class Session:
    """Queries take $1, $2 placeholders. Each statement commits, unless it is inside `transaction`."""

    def __init__(self, target: Target, search_path: Sequence[str] | None = None) -> None:
        self.target = target
        self.connection = target.open()
        schemas = search_path or (target.store_schema, target.work_schema)
        self.execute(f"set search_path = {', '.join(map(quoted, schemas))}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One snapshot, which is taken by the first query, and one commit."""
        with self.connection.transaction():
            self.execute("set transaction isolation level repeatable read")
            yield

    def commit_without_waiting(self) -> None:
        """For bookkeeping that a build can redo. A crash loses only the latest commits, never one before a step's."""
        self.execute("set synchronous_commit = off")

    def plan_as_usual(self) -> None:
        """For queries on the BI views, which look up one run among many."""
        self.execute("reset enable_nestloop; reset enable_mergejoin; reset enable_sort")

    def execute(self, query: str, *parameters: object) -> psycopg.RawCursor[Any]:
        cursor = psycopg.RawCursor(self.connection, row_factory=namedtuple_row)
        return cursor.execute(query, parameters or None, prepare=False)

    def rows(self, query: str, *parameters: object) -> list[Any]:
        return self.execute(query, *parameters).fetchall()

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *parameters)]

    def value(self, query: str, *parameters: object) -> Any:
        """The first value of the first row, or None."""
        row = self.execute(query, *parameters).fetchone()
        return None if row is None else row[0]

    def exists(self, relation: str) -> bool:
        return bool(self.value("select to_regclass($1) is not null", relation))

    def insert(self, table: str, **values: object) -> Any:
        """Inserts one row, and returns it with its generated columns."""
        places = ", ".join(f"${number + 1}" for number in range(len(values)))
        query = f"insert into {table} ({', '.join(values)}) values ({places}) returning *"
        return self.execute(query, *values.values()).fetchone()

    def copy(self, table: str, columns: Iterable[str], rows: Iterable[Sequence[object]]) -> None:
        with self.connection.cursor().copy(f"copy {table} ({', '.join(map(quoted, columns))}) from stdin") as copy:
            for row in rows:
                copy.write_row(row)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Database errors become refusals. Their detail is left out, because it can echo a student id."""
    try:
        yield
    except psycopg.Error as error:
        message = error.diag.message_primary or str(error)
        if isinstance(error, psycopg.DataError):
            message = message.partition('"')[0].rstrip(": ") or "a value is out of range"
        raise Refusal(f"PostgreSQL: {message.strip()}") from None
