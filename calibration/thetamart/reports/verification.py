"""Reads the written files back, and compares them with the warehouse by queries of its own."""

from collections.abc import Iterable, Sequence
from math import isclose
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.pivot.fields import Index

from thetamart.errors import Refusal
from thetamart.reports.boxes import Box, read_boxes
from thetamart.reports.cells import storable
from thetamart.reports.pivot import PIVOT_SHEET, ROW_FIELDS, SOURCE_COLUMNS, SOURCE_SHEET
from thetamart.reports.results import METRICS
from thetamart.warehouse.session import Session

_IDENTIFYING = (
    "exam_id",
    "lesson_id",
    "content_id",
    "queue_position",
    "method",
    "score",
    "cohort",
    "subject",
    "other_subject",
    "mark",
    "stage",
)
_LESSON_MEANS = """
    select track,
           case when min(lesson_id) over namesakes = max(lesson_id) over namesakes then lesson_name
                else lesson_name || ' (' || lesson_id || ')' end as lesson,
           metric, year, value, sample_size, case when is_linked then 'linked' else 'not linked' end as linked
    from study_lesson_means_history, lateral (values ($2, mean_a), ($3, mean_b)) as metrics (metric, value)
    where run_id = $1 window namesakes as (partition by track, lower(lesson_name))"""

_BOX_STATISTICS = """
    with points as (
        select metric, track, year, box, value
        from study_question_means_history as questions
        join study_lesson_means_history using (run_id, track, year, exam_id, lesson_id),
             lateral (values ('a', questions.mean_a), ('b', questions.mean_b)) as metrics (metric, value),
             lateral (values (lesson_id), (null)) as boxes (box)
        where run_id = $1 and value is not null and (box is not null or is_common)
    ),
    boxes as (
        select metric, track, year, box, array_agg(value) as points,
               percentile_cont(array[0.25, 0.5, 0.75]) within group (order by value) as q
        from points group by 1, 2, 3, 4
    )
    select metric, track, year, box,
           least(min(value) filter (where inside), q[1]) || q || greatest(max(value) filter (where inside), q[3])
           || array_agg(value order by value) filter (where not inside) as statistics
    from boxes, unnest(points) as value,
         lateral (select value between q[1] - 1.5 * (q[3] - q[1]) and q[3] + 1.5 * (q[3] - q[1])) as test (inside)
    group by 1, 2, 3, 4, q"""


def verify_sheets(session: Session, run_id: int, path: Path, sheets: dict[str, tuple[str, str]]) -> int:
    """Returns the number of cells that were compared."""
    workbook, n_cells = load_workbook(path), 0
    for title, (view, names) in sheets.items():
        columns = names.split()
        expected = session.rows(f"select {', '.join(columns)} from {view}_history where run_id = $1", run_id)
        header, *rows = _values(workbook[title].iter_rows(), path) if title in workbook else [columns]
        _compare(f"{path.name}, header of {title}", [header], [columns], key=[0])
        key = [position for position, name in enumerate(columns) if name in _IDENTIFYING]
        _compare(f"{path.name}, sheet {title}", rows, expected, key)
        n_cells += len(rows) * len(columns)
    return n_cells


def verify_pivot_workbook(session: Session, run_id: int, path: Path) -> tuple[int, int, int]:
    """Returns the number of source rows, and the pivot's rows and columns."""
    expected = session.rows(_LESSON_MEANS, run_id, *METRICS.values())
    key, n_labels = range(len(ROW_FIELDS) + 1), len(ROW_FIELDS)
    workbook = load_workbook(path)
    header, *source = _values(workbook[SOURCE_SHEET].iter_rows(), path)
    _compare(f"{path.name}, source header", [header], [SOURCE_COLUMNS], key=[0])
    _compare(f"{path.name}, source sheet", source, expected, key)

    sheet: Any = workbook[PIVOT_SHEET]
    (pivot,) = sheet._pivots
    shared = [[item.v for item in field.sharedItems._fields] for field in pivot.cache.cacheFields]
    records = [
        [
            items[entry.v or 0] if isinstance(entry, Index) else getattr(entry, "v", None)
            for items, entry in zip(shared, record._fields, strict=True)
        ]
        for record in pivot.cache.records.r
    ]
    _compare(f"{path.name}, pivot cache", records, expected, key)

    _, heading, *body = _values(sheet[pivot.location.ref], path)
    shown, labels = [], [None] * n_labels
    for row in body:
        labels = [above if label is None else label for label, above in zip(row, labels, strict=False)]
        shown += [[*labels, year, value] for year, value in zip(heading[n_labels:], row[n_labels:], strict=True)]
    with_values = [row[: n_labels + 2] for row in expected if row.value is not None]
    _compare(f"{path.name}, pivot table", [row for row in shown if row[-1] is not None], with_values, key)
    return len(source), len(body), len(heading) - n_labels


def verify_boxes(session: Session, run_id: int, path: Path, boxes: list[Box]) -> None:
    drawn = read_boxes(path)
    if len(drawn) != len(boxes):
        raise _mismatch(path.name, f"it has {len(drawn)} boxes, not {len(boxes)}")
    shown = []
    for box, heights in zip(boxes, drawn, strict=True):
        values, (low, high) = box.values_at(heights), box.axes.get_ylim()
        if not low < min(values) <= max(values) < high:
            raise _mismatch(path.name, f"a value of {box.track} in {box.year} lies outside its axis")
        shown.append([box.metric, box.track, box.year, box.lesson_id, *values])
    expected = [[*row[:4], *row.statistics] for row in session.rows(_BOX_STATISTICS, run_id)]
    # A PDF holds coordinates to a millionth of a point, and an axis is some 200 points high.
    widest = max((box.axes.get_ylim()[1] - box.axes.get_ylim()[0] for box in boxes), default=0)
    _compare(f"{path.name}, boxes", shown, expected, key=range(4), tolerance=1e-7 * widest)


def _values(rows: Iterable[Sequence[Any]], path: Path) -> list[list[Any]]:
    cells = [list(row) for row in rows]
    for cell in (cell for row in cells for cell in row if cell.data_type in ("f", "e")):
        raise _mismatch(path.name, f"cell {cell.coordinate} is a formula or an error")
    return [[cell.value for cell in row] for row in cells]


def _compare(
    place: str,
    found: Sequence[Sequence[Any]],
    expected: Sequence[Sequence[Any]],
    key: Sequence[int],
    tolerance: float = 1e-12,
) -> None:
    if len(found) != len(expected):
        raise _mismatch(place, f"it has {len(found)} rows, and the warehouse {len(expected)}")
    by_key = {tuple(row[position] for position in key): row for row in found}
    for row in ([storable(value) for value in row] for row in expected):
        name = tuple(row[position] for position in key)
        own = by_key.get(name, ())
        if len(own) != len(row) or not all(_same(a, b, tolerance) for a, b in zip(own, row, strict=True)):
            raise _mismatch(place, f"the row {name} is {list(own)}, and the warehouse has {row}")


def _same(found: object, expected: object, tolerance: float) -> bool:
    if isinstance(expected, float) and isinstance(found, int | float):
        return isclose(found, expected, rel_tol=1e-12, abs_tol=tolerance)
    return found == expected


def _mismatch(place: str, how: str) -> Refusal:
    return Refusal(f"The report does not match the warehouse, so it was not written. In {place}, {how}.")
