"""Writes values for spreadsheets. Text stays text."""

from collections.abc import Iterable

import pandas as pd
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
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
    return frame.map(lambda value: f"'{value}" if _is_formula(value) else value).to_csv(index=False)


def write_row(sheet: Worksheet, row: int, values: Iterable[object], is_heading: bool = False) -> None:
    for column, value in enumerate(map(storable, values), 1):
        cell = sheet.cell(row, column, value)  # type: ignore[call-overload]
        if isinstance(value, str):
            cell.data_type = "s"  # openpyxl takes =... for a formula and #N/A for an error
            if _is_formula(value):
                cell.quotePrefix = True  # and it stays text when someone edits the cell
        elif isinstance(value, float):
            cell.number_format = "0.000"
        if is_heading:
            cell.font, cell.fill = _HEADING_FONT, _HEADING_FILL


def write_table(sheet: Worksheet, frame: pd.DataFrame) -> None:
    write_row(sheet, 1, frame.columns, is_heading=True)
    for row, values in enumerate(frame.astype(object).itertuples(index=False), 2):
        write_row(sheet, row, values)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    for column, (name, cells) in enumerate(frame.items(), 1):
        widest = max((len(value) for value in cells if isinstance(value, str)), default=0)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widest + 2, len(str(name)) + 4, 9), 45)
