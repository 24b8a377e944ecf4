"""Writes values for spreadsheets. Text stays text."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

_HEADING_FONT, _HEADING_FILL = Font("Calibri", 11, bold=True), PatternFill("solid", fgColor="DCE6F1")


def storable(value: object) -> object:
    """XML cannot hold control characters, and a cell cannot hold NaN."""
    if isinstance(value, str):
        return ILLEGAL_CHARACTERS_RE.sub("\ufffd", value)
    return None if value is None or value != value else value


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))


def as_csv(frame: pd.DataFrame) -> str:
    """CSV has no cell types, so text that starts like a formula gets an apostrophe."""
    texts = frame.select_dtypes(["object", "str"]).map(lambda value: f"'{value}" if _is_formula(value) else value)
    return frame.assign(**{str(name): column for name, column in texts.items()}).to_csv(index=False)


def _fill(cell: Any, value: object, is_heading: bool = False) -> Any:
    cell.value = value = storable(value)
    if isinstance(value, str):
        cell.data_type = "s"  # openpyxl takes =... for a formula and #N/A for an error
        if _is_formula(value):
            cell.quotePrefix = True  # and it stays text when someone edits the cell
    elif isinstance(value, float):
        cell.number_format = "0.000"
    if is_heading:
        cell.font, cell.fill = _HEADING_FONT, _HEADING_FILL
    return cell


def write_row(sheet: Worksheet, row: int, values: Iterable[object], is_heading: bool = False) -> None:
    for column, value in enumerate(values, 1):
        _fill(sheet.cell(row, column), value, is_heading)


def write_table(sheet: Any, frame: pd.DataFrame) -> None:
    """Onto an empty sheet, which may be one that streams to its file."""
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(frame.shape[1])}{len(frame) + 1}"
    for column, (name, cells) in enumerate(frame.items(), 1):
        widest = max((len(value) for value in cells if isinstance(value, str)), default=0)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widest + 2, len(str(name)) + 4, 9), 45)
    sheet.append([_fill(WriteOnlyCell(sheet), name, is_heading=True) for name in frame.columns])
    for values in frame.astype(object).where(frame.notna(), None).itertuples(index=False):
        sheet.append([_fill(WriteOnlyCell(sheet), value) for value in values])
