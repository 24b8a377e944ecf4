"""Reads a CSV, TSV or xlsx file as a table of text, with the row numbers that a spreadsheet shows."""

import csv
import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TypeAlias

import chardet
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from thetamart.errors import Refusal, some_of
from thetamart.readers.spelling import as_name, folded, tidy

Codes: TypeAlias = NDArray[np.int32]
Words: TypeAlias = NDArray[np.object_]

MAX_BYTES = 2_000_000_000
MAX_CELLS = 200_000_000
_ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
]
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_HEADER_WITHIN = 100  # rows


@dataclass(frozen=True)
class Sheet:
    """Cells are positions in `words`, so that cleaning touches each distinct text once. Word 0 is empty."""

    name: str
    header: list[str]
    cells: Codes
    words: Words
    row_numbers: NDArray[np.intp]
    notes: list[str] = field(default_factory=list)

    def find(self, names: Iterable[str]) -> int | None:
        """The column that has the first of these names, in any spelling."""
        own = [as_name(heading) for heading in self.header]
        return next((own.index(name) for name in map(as_name, names) if name and name in own), None)

    def read(self, columns: int | Sequence[int], clean: Callable[[str], str] = tidy) -> tuple[Codes, Words]:
        """The cleaned cells, as positions in a list of distinct values whose first is empty."""
        cells = self.cells[:, columns]
        is_used = np.zeros(len(self.words), dtype=bool)
        is_used[cells] = is_used[0] = True
        positions, values = pd.factorize(np.array([clean(word) for word in self.words[is_used]], dtype=object))
        recoded = np.zeros(len(self.words), dtype=np.int32)
        recoded[is_used] = positions
        return recoded[cells], np.asarray(values, dtype=object)

    def texts(self, column: int, clean: Callable[[str], str] = tidy) -> Words:
        codes, values = self.read(column, clean)
        return values[codes]

    def rows(self, kept: NDArray[np.bool_]) -> "Sheet":
        return replace(self, cells=self.cells[kept], row_numbers=self.row_numbers[kept])

    def place(self, row: int, column: int) -> str:
        return f"{self.name}, row {self.row_numbers[row]}, column {self.header[column] or column + 1}"


def read_sheet(path: Path, encoding: str | None = None, sheet_name: str | None = None) -> Sheet:
    """Leaves out titles above the header, empty rows and columns, and repeats of the header."""
    if path.stat().st_size > MAX_BYTES:
        raise Refusal(f"{path.name} is over {MAX_BYTES // 10**9} GB. Split it by exam, or use your warehouse.")
    is_workbook = path.suffix.lower() in (".xls", ".ods") or zipfile.is_zipfile(path)
    rows, form = _workbook_rows(path, sheet_name) if is_workbook else _text_rows(path, encoding)
    cells, words, widths = _encode(rows, path.name)
    is_filled = np.array([bool(tidy(word)) for word in words])[cells]
    n_filled = is_filled.sum(axis=1)
    top = _header_row(n_filled, path.name)
    header = [tidy(word) for word in words[cells[top]]]

    is_data = (n_filled > 0) & (np.arange(len(cells)) > top)
    is_repeat = is_data & (cells == cells[top]).all(axis=1)
    is_data &= ~is_repeat
    columns = np.flatnonzero(is_filled[top] | is_filled[is_data].any(axis=0))
    is_short = is_data & (widths <= np.flatnonzero(is_filled[top])[-1])
    if not is_workbook and is_short.any():
        row = is_short.argmax()
        raise Refusal(
            f"{path.name}, row {row + 1}: it has {widths[row]} cells and the header has {len(columns)}. The file "
            "may be cut short. Give the row a cell for each column, or delete it if it is a note."
        )
    if not is_data.any():
        raise Refusal(f"{path.name} has a header in row {top + 1}, and no rows under it.")

    skipped = {
        "title": int((n_filled[:top] > 0).sum()),
        "empty": int((n_filled[: np.flatnonzero(n_filled)[-1]] == 0).sum()),
        "repeated header": int(is_repeat.sum()),
    }
    skips = ", ".join(f"{n:,} {kind} row{'s' * (n > 1)}" for kind, n in skipped.items() if n)
    note = f"Read {path.name} ({form}): {is_data.sum():,} rows" + (f", skipping {skips}." if skips else ".")
    sheet = Sheet(
        path.name,
        [header[c] for c in columns],
        cells[is_data][:, columns],
        words,
        np.flatnonzero(is_data) + 1,
        [note],
    )
    _require_distinct_headings(sheet, top + 1)
    return sheet


def _text_rows(path: Path, encoding: str | None) -> tuple[Iterator[list[str]], str]:
    data = path.read_bytes()
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except (UnicodeError, LookupError):
        raise Refusal(f"{path.name} is not {encoding} text. Save it as UTF-8 CSV, or give --encoding.") from None
    if "\0" in text:
        raise Refusal(f"{path.name} is not a text file. Save it as CSV or xlsx, or give --encoding.")
    start = text[:1_000_000].splitlines()[:_HEADER_WITHIN]

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in csv.reader(start, delimiter=separator) if len(row) > 1)
        return max(((n_rows, width) for width, n_rows in widths.items()), default=(0, 0))

    def rows() -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        number = 0
        try:
            for row in csv.reader(lines, delimiter=separator, strict=True):
                number += 1
                yield row
        except csv.Error:
            raise Refusal(f"{path.name}, row {number + 1}: a quotation mark is out of place or never closed.") from None

    try:
        separator = max(_SEPARATORS, key=regularity)
    except csv.Error:
        separator = ","  # reading the rows locates the fault
    return rows(), f"{encoding}, separated by {_SEPARATORS[separator]}"


def _workbook_rows(path: Path, sheet_name: str | None) -> tuple[Iterator[list[str]], str]:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError):
        raise Refusal(f"{path.name} is not an xlsx workbook. Save it as xlsx or CSV.") from None

    def rows(sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
        return ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())

    def is_table(sheet: Any) -> bool:
        return sum(sum(map(bool, row)) > 1 for row in islice(rows(sheet), _HEADER_WITHIN)) > 1

    if sheet_name:
        chosen = [sheet for sheet in workbook.worksheets if folded(sheet.title) == folded(sheet_name)]
    else:
        chosen = [sheet for sheet in workbook.worksheets if is_table(sheet)] or workbook.worksheets[:1]
    if len(chosen) != 1:
        raise Refusal(f"{path.name} has the sheets {some_of(workbook.sheetnames)}. Choose one with --sheet.")
    return rows(chosen[0]), f"sheet {chosen[0].title}"


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float) or value != int(value):
        return "" if value is None else str(value)
    # An id such as 007 is often the number 7, shown in the format 000.
    return str(int(value)).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)


def _encode(rows: Iterator[list[str]], name: str) -> tuple[Codes, Words, NDArray[np.intp]]:
    position: dict[str, int] = defaultdict(count().__next__)
    position[""]
    chunks, widths, widest = [], list[int](), 1
    while chunk := list(islice(rows, 5_000)):
        widths += map(len, chunk)
        widest = max(widest, *map(len, chunk))
        if widest * len(widths) > MAX_CELLS:
            raise Refusal(f"{name} has over {MAX_CELLS:,} cells. Split it by exam, or use your warehouse.")
        chunks.append(np.fromiter(map(position.__getitem__, chain.from_iterable(chunk)), np.int32))
    cells = np.zeros((len(widths), widest), dtype=np.int32)
    if chunks:
        cells[np.arange(widest) < np.array(widths)[:, None]] = np.concatenate(chunks)
    return cells, np.array(list(position), dtype=object), np.array(widths, dtype=np.intp)


def _header_row(n_filled: NDArray[np.intp], name: str) -> int:
    """The first row that is as full as any. A wide table may leave the heading of its id column empty."""
    start = n_filled[: np.argmax(n_filled > 0) + _HEADER_WITHIN] if n_filled.any() else n_filled
    fullest = int(start.max(initial=0))
    if fullest < 2:
        raise Refusal(
            f"{name} holds no table. It needs a header row, and columns separated by commas, semicolons or tabs."
        )
    return int(np.argmax(start >= (fullest if fullest < 4 else max(3, 0.6 * fullest))))


def _require_distinct_headings(sheet: Sheet, header_row: int) -> None:
    first_with: dict[str, int] = {}
    for column, heading in enumerate(sheet.header):
        if not heading and column > 0:
            row = int(np.argmax(sheet.texts(column) != ""))
            raise Refusal(f"{sheet.place(row, column)}: the column has a value but no heading. Name it or delete it.")
        if first_with.setdefault(folded(heading), column) != column:
            raise Refusal(
                f"{sheet.name}, row {header_row}: columns {first_with[folded(heading)] + 1} and {column + 1} have "
                "the same heading, apart from letter case or the form of digits and letters. Rename one, or add "
                "a header row if there is none."
            )
