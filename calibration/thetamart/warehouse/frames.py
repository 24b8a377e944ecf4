"""Moves pandas frames into and out of PostgreSQL."""

import pandas as pd

from thetamart.warehouse.session import Session, quoted

_ROWS_PER_WRITE = 200_000


def copy_frame(session: Session, table: str, frame: pd.DataFrame, **constants: object) -> None:
    """Appends the frame's rows, with a column for each constant. NaN and empty text become null."""
    columns = ", ".join(map(quoted, [*frame.columns, *constants]))
    with session.connection.cursor().copy(f"copy {table} ({columns}) from stdin (format csv)") as copy:
        for start in range(0, len(frame), _ROWS_PER_WRITE):
            rows = frame.iloc[start : start + _ROWS_PER_WRITE].assign(**constants)  # type: ignore[arg-type]
            copy.write(rows.to_csv(header=False, index=False, lineterminator="\r\n"))


def read_frame(session: Session, query: str, *parameters: object) -> pd.DataFrame:
    cursor = session.execute(query, *parameters)
    return pd.DataFrame(cursor.fetchall(), columns=[column.name for column in cursor.description or ()])
