"""Runs a user's query and prints CSV."""

import csv
import sys

import psycopg

from thetamart.errors import Refusal
from thetamart.warehouse.session import Session, Target, quoted


def print_query(target: Target, query: str) -> None:
    with Session(target, [target.schema, "public"]) as session:
        session.plan_as_usual()
        try:
            cursor = session.connection.execute(query)
        except psycopg.errors.UndefinedTable:
            if session.exists(quoted(target.schema, "runs")):
                raise
            raise Refusal(
                "This database has no published results yet. Run thetamart run FILE, or add --demo to query "
                "the demo's database."
            ) from None
        writer = csv.writer(sys.stdout, lineterminator="\n")
        for statement in cursor.results():
            result = statement.pgresult
            if result is None or statement.description is None:
                print(statement.statusmessage, file=sys.stderr)
                continue
            writer.writerow(column.name for column in statement.description)
            # PostgreSQL's own text for each value, as psql --csv prints it.
            columns = range(result.nfields)
            for row in range(result.ntuples):
                writer.writerow(bytes(result.get_value(row, column) or b"").decode() for column in columns)
