"""The database that a command works on."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from thetamart.errors import Refusal
from thetamart.local.server import LocalServer, home
from thetamart.warehouse import store
from thetamart.warehouse.session import Session, Target, plain_errors

DEMO_DATABASE = "thetamart_demo"


@contextmanager
def warehouse(demo: bool = False) -> Iterator[Target]:
    """THETAMART_DSN if it is set, else the private server, which runs for as long as it is needed."""
    schema = os.environ.get("THETAMART_SCHEMA") or "thetamart"
    database = {"dbname": DEMO_DATABASE} if demo else {}
    with plain_errors():
        if dsn := os.environ.get("THETAMART_DSN"):
            yield Target(_parse(dsn) | database, schema)
        else:
            with LocalServer(home()).in_use() as parameters:
                yield Target(parameters | database, schema)


@contextmanager
def changing_store(demo: bool, by: str | None, vacuum: bool = False) -> Iterator[tuple[Session, str]]:
    """One transaction under the build lock, and who to record: a name, and the database role that vouches for it."""
    with warehouse(demo) as target, Session(target) as session:
        store.take_lock(session)
        store.open_store(session)
        with session.transaction():
            yield session, f"{by or getpass.getuser()} (as {session.value('select session_user')})"
        if vacuum:
            store.vacuum(session)


def libpq_environment(parameters: dict[str, Any]) -> dict[str, str]:
    """The same connection as PG* variables."""
    names = {o.keyword.decode(): o.envvar.decode() for o in psycopg.pq.Conninfo.get_defaults() if o.envvar}
    return {names[key]: str(value) for key, value in parameters.items() if key in names}


def url(parameters: dict[str, Any]) -> str:
    quoted = {key: quote(str(value), safe="") for key, value in parameters.items()}
    if str(parameters["host"]).startswith("/"):
        return "postgresql://{user}:{password}@/{dbname}?host={host}&port={port}".format(**quoted)
    return "postgresql://{user}:{password}@{host}:{port}/{dbname}".format(**quoted)


def _parse(dsn: str) -> dict[str, Any]:
    try:
        return conninfo_to_dict(dsn)
    except psycopg.ProgrammingError:
        # libpq's own message quotes the string, password and all.
        raise Refusal("THETAMART_DSN is not a connection string like postgresql://user:password@host/db.") from None
