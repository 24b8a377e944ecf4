"""The demo's own database. It is made by the demo, marked as such, and holds nothing of the user's."""

from dataclasses import replace

import pandas as pd

from thetamart.errors import Refusal
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.session import Session, Target, literal, quoted
from thetamart.warehouse.store import take_lock

_MARK = "Synthetic data made by thetamart demo."
_TYPES = {"i": "bigint", "b": "boolean", "f": "double precision"}


def create_demo_database(server: Target, name: str) -> Target:
    with Session(server) as session:
        found = session.rows(
            "select shobj_description(oid, 'pg_database') as mark from pg_database where datname = $1", name
        )
        if not found:
            session.execute(f"create database {name} template template0 encoding 'UTF8'")
            session.execute(f"comment on database {name} is {literal(_MARK)}")
        elif found[0].mark != _MARK:
            raise Refusal(f"The database {name} was not made by the demo, so it is left alone. Rename it.")
    return replace(server, connect=server.connect | {"dbname": name})


def write_tables(target: Target, tables: dict[str, pd.DataFrame]) -> None:
    """Replaces these tables in the schema raw, as a team's own warehouse would hold them."""
    with Session(target) as session:
        take_lock(session)
        with session.transaction():
            session.execute("create schema if not exists raw")
            for name, frame in tables.items():
                table = quoted("raw", name)
                columns = ", ".join(f"{quoted(str(c))} {_TYPES.get(t.kind, 'text')}" for c, t in frame.dtypes.items())
                session.execute(f"drop table if exists {table}; create table {table} ({columns})")
                copy_frame(session, table, frame)
                session.execute(f"analyze {table}")
