"""The study's workbook: a hidden source sheet, and a native PivotTable with its values cached."""

from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.pivot.cache import CacheDefinition, CacheField, CacheSource, SharedItems, WorksheetSource
from openpyxl.pivot.fields import Index, Missing, Number, Text
from openpyxl.pivot.record import Record, RecordList
from openpyxl.pivot.table import (
    DataField,
    FieldItem,
    Location,
    PivotField,
    PivotTableStyle,
    RowColField,
    RowColItem,
    TableDefinition,
)
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from thetamart.reports.cells import storable, write_row, write_table
from thetamart.reports.results import METRICS, NOT_LINKED, Study

PIVOT_SHEET, SOURCE_SHEET = "Lesson means", "Source"
ROW_FIELDS = ["track", "lesson", "metric"]
SOURCE_COLUMNS = [*ROW_FIELDS, "year", "value", "sample_size", "linked"]
TOP = 5  # the pivot's first row, under the notes
_EXCEL_2016 = 6
_TWO_DECIMALS = 2  # a built-in number format


def write_pivot_workbook(study: Study, run_id: int, path: Path) -> None:
    means = study.lessons.rename(columns={f"mean_{name}": label for name, label in METRICS.items()})
    source = means.melt(["track", "lesson", "year", "sample_size", "is_linked"], list(METRICS.values()), "metric")
    source["linked"] = source["is_linked"].map({True: "linked", False: "not linked"})
    source = source.sort_values([*ROW_FIELDS, "year"])[SOURCE_COLUMNS].astype(object).map(storable)

    workbook = Workbook()
    sheet, hidden = workbook.worksheets[0], workbook.create_sheet(SOURCE_SHEET)
    sheet.title, hidden.sheet_state = PIVOT_SHEET, "hidden"
    write_table(hidden, source)
    sizes = ", ".join(f"{track} {n:,}" for track, n in study.overview.groupby("track")["sample_size"].first().items())
    notes = [
        f"Lesson means at equal N, run {run_id}",
        NOT_LINKED,
        f"Equal weight per question and per fit. N: {sizes}.",
    ]
    for row, note in enumerate(notes, 1):
        write_row(sheet, row, [note])
    sheet["A1"].font = Font("Calibri", bold=True, size=14)

    levels = {name: sorted(set(source[name])) for name in SOURCE_COLUMNS if name != "value"}
    sheet.add_pivot(_pivot(sheet, source, levels, _cache(source, levels, hidden.dimensions)))
    for letter, width in zip("ABC", (26, 28, 20), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    workbook.save(path)


def _cache(source: pd.DataFrame, levels: dict[str, list[Any]], reference: str) -> CacheDefinition:
    def shared_items(name: str) -> SharedItems:
        if name in levels and isinstance(levels[name][0], str):
            return SharedItems(_fields=[Text(v=level) for level in levels[name]])
        numbers, has_blanks = source[name].dropna(), bool(source[name].isna().any())
        return SharedItems(
            _fields=[Number(v=level) for level in levels.get(name, [])],
            containsSemiMixedTypes=has_blanks,
            containsString=False,
            containsBlank=has_blanks,
            containsNumber=not numbers.empty,
            containsInteger=name in levels,
            minValue=min(numbers, default=None),
            maxValue=max(numbers, default=None),
        )

    def entry(name: str, value: Any) -> Any:
        if name in levels:
            return Index(v=levels[name].index(value))
        return Missing() if pd.isna(value) else Number(v=value)

    cache = CacheDefinition(
        cacheSource=CacheSource("worksheet", worksheetSource=WorksheetSource(ref=reference, sheet=SOURCE_SHEET)),
        cacheFields=[CacheField(name=name, numFmtId=0, sharedItems=shared_items(name)) for name in SOURCE_COLUMNS],
        recordCount=len(source),
        createdVersion=_EXCEL_2016,
        refreshedVersion=_EXCEL_2016,
        minRefreshableVersion=3,
    )
    records = [Record(_fields=list(map(entry, SOURCE_COLUMNS, row))) for row in source.itertuples(index=False)]
    cache.records = RecordList(r=records)
    return cache


def _pivot(
    sheet: Worksheet, source: pd.DataFrame, levels: dict[str, list[Any]], cache: CacheDefinition
) -> TableDefinition:
    """Writes the cells that a refresh would give, and returns the definition that describes them."""
    table = source.pivot(index=ROW_FIELDS, columns="year", values="value")
    write_row(sheet, TOP, ["Mean", None, None, "year", *[None] * (len(table.columns) - 1)], is_heading=True)
    write_row(sheet, TOP + 1, [*ROW_FIELDS, *table.columns.tolist()], is_heading=True)
    row_items = []
    previous: tuple[str | None, ...] = (None,) * len(ROW_FIELDS)
    for row, (labels, values) in enumerate(zip(table.index, table.to_numpy().tolist(), strict=True), TOP + 2):
        n_repeated = next(depth for depth, label in enumerate(labels) if label != previous[depth])
        write_row(sheet, row, [*[None] * n_repeated, *labels[n_repeated:], *values])
        for cell in sheet[row][len(ROW_FIELDS) :]:
            cell.number_format = "0.00"
        positions = [Index(v=levels[name].index(label)) for name, label in zip(ROW_FIELDS, labels, strict=True)]
        row_items.append(RowColItem(r=n_repeated, x=positions[n_repeated:]))
        previous = labels

    axes: dict[str, Any] = dict.fromkeys(ROW_FIELDS, "axisRow") | {"year": "axisCol"}
    corner = f"{get_column_letter(len(ROW_FIELDS) + len(table.columns))}{TOP + 1 + len(table)}"
    pivot = TableDefinition(
        name="LessonMeans",
        cacheId=1,
        dataCaption="Values",
        location=Location(f"A{TOP}:{corner}", firstHeaderRow=1, firstDataRow=2, firstDataCol=len(ROW_FIELDS)),
        pivotFields=[
            PivotField(
                axis=axes.get(name),
                dataField=name == "value",
                items=[FieldItem(x=position) for position in range(len(levels.get(name, [])))],
                compact=False,
                outline=False,
                showAll=False,
                defaultSubtotal=False,
            )
            for name in SOURCE_COLUMNS
        ],
        rowFields=[RowColField(x=SOURCE_COLUMNS.index(name)) for name in ROW_FIELDS],
        rowItems=row_items,
        colFields=[RowColField(x=SOURCE_COLUMNS.index("year"))],
        colItems=[RowColItem(x=[Index(v=position)]) for position in range(len(table.columns))],
        dataFields=[
            DataField("Mean", SOURCE_COLUMNS.index("value"), "average", baseField=0, baseItem=0, numFmtId=_TWO_DECIMALS)
        ],
        pivotTableStyleInfo=PivotTableStyle("PivotStyleLight16", showRowHeaders=True, showColHeaders=True),
        # A total over years or metrics would mean nothing.
        rowGrandTotals=False,
        colGrandTotals=False,
        compact=False,
        compactData=False,
        createdVersion=_EXCEL_2016,
        updatedVersion=_EXCEL_2016,
        minRefreshableVersion=3,
    )
    pivot.cache = cache
    return pivot
