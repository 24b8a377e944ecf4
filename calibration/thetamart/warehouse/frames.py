"""Moves pandas frames into and out of PostgreSQL."""

from typing import Any, NamedTuple

import pandas as pd

from thetamart.warehouse.session import Session, quoted

_ROWS_PER_WRITE = 200_000


class CsvRows(NamedTuple):
    columns: list[str]
    text: str


def as_rows(frame: pd.DataFrame, **constants: Any) -> CsvRows:
    """With a column for each constant. NaN and empty text become null."""
    text = frame.assign(**constants).to_csv(header=False, index=False, lineterminator="\r\n")
    return CsvRows([*frame.columns, *constants], text)


def copy_rows(session: Session, table: str, rows: CsvRows) -> None:
    columns = ", ".join(map(quoted, rows.columns))
    with session.connection.cursor().copy(f"copy {table} ({columns}) from stdin (format csv)") as copy:
        copy.write(rows.text)


def copy_frame(session: Session, table: str, frame: pd.DataFrame, **constants: object) -> None:
    for start in range(0, len(frame), _ROWS_PER_WRITE):
        copy_rows(session, table, as_rows(frame.iloc[start : start + _ROWS_PER_WRITE], **constants))


def read_frame(session: Session, query: str, *parameters: object) -> pd.DataFrame:
    cursor = session.execute(query, *parameters)
    columns = cursor.description or ()
    frame = pd.DataFrame(cursor.fetchall(), columns=[column.name for column in columns])
    # A column that holds only nulls would otherwise have no numeric type.
    empty = [c.name for c in columns if c.type_display == "float8" and frame[c.name].dtype == object]
    return frame.astype(dict.fromkeys(empty, float)) if empty else frame


def read_items(session: Session, query: str, *parameters: object) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Items and their thresholds, by content id. `{}` in the query is each of those two words."""
    items, thresholds = (
        read_frame(session, query.format(table) + ' order by content_id collate "C"', *parameters).set_index(
            "content_id"
        )
        for table in ("items", "thresholds")
    )
    return items, thresholds
