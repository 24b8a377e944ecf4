"""Files that hold real student ids. Only their owner may read them, and none is ever left half written."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from openpyxl import Workbook

from thetamart.errors import Refusal, some_of
from thetamart.reports.cells import as_csv, write_table
from thetamart.warehouse.frames import read_frame
from thetamart.warehouse.identity import published_in_views, student_ids
from thetamart.warehouse.session import Session, Target

_SHEET_ROWS = 1_048_575

_RESULTS = """
    select student_id, exam_id, lesson_id, scores.lesson_name, score, score_se, level, percentile, theta, theta_se,
           n_correct, n_items, scores.is_quarantined, run_id
    from person_scores_history as scores join {ids} using (person_key)
    left join candidate_results_history using (run_id, exam_id, lesson_id, person_key)
    where run_id = $1 and (exam_id = any($2) or $3) order by exam_id, lesson_id, student_id"""
_RANKS = """
    select student_id, cohort, aggregate, aggregate_se, rank, percentile, is_provisional, rank_best, rank_worst,
           is_eligible, reason, run_id
    from student_ranks_history join {ids} using (person_key)
    where run_id = $1 and (cohort = any($2) or $3) order by cohort, rank_best, student_id"""
_MEASUREMENTS = """
    select student_id, cohort, subject, mark, measurement, measurement_se, is_counted, run_id
    from student_measurements_history join {ids} using (person_key)
    where run_id = $1 and (cohort = any($2) or $3) order by cohort, student_id, subject"""


def export_results(
    target: Target, run_id: int | None, exams: Sequence[str], cohorts: Sequence[str], path: Path
) -> list[str]:
    """Reads only the views, so the database decides who may. Returns what was written, in words."""
    with Session(target, [target.schema]) as session, session.transaction():
        ids, everything = student_ids(session), not exams and not cohorts
        run_id = published_in_views(session, run_id).run_id
        tables = {
            name: read_frame(session, query.format(ids=ids), run_id, list(named), everything)
            for name, query, named in (
                ("Results", _RESULTS, exams),
                ("Ranks", _RANKS, cohorts),
                ("Measurements", _MEASUREMENTS, cohorts),
            )
        }
        n_unscored = session.value(
            """select sum(n_invalid_score + n_no_attempt + case when converged then 0 else n_persons end)
               from fits_history where run_id = $1 and (exam_id = any($2) or $3)""",
            run_id,
            list(exams),
            everything,
        )
    if unknown := {*exams, *cohorts} - {*tables["Results"]["exam_id"], *tables["Ranks"]["cohort"]}:
        raise Refusal(f"Run {run_id} has no results for {some_of(sorted(unknown))}. Nothing was written.")
    tables["Ranks"] = tables["Ranks"].astype(dict.fromkeys(("rank", "rank_best", "rank_worst"), "Int64"))
    lines = write_private(path, {name: table for name, table in tables.items() if len(table)})
    unscored = f"Not in it: {n_unscored or 0:,} sittings of a lesson that have no score. The view fits says why."
    return [f"The results of run {run_id}, with real student ids:", *lines, *[unscored] * bool(n_unscored)]


def write_private(path: Path, tables: dict[str, pd.DataFrame]) -> list[str]:
    """A workbook has a sheet per table. In CSV, each table after the first gets a file beside it."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise Refusal(f"Give a file name that ends in .csv or .xlsx, not {path.name}.")
    if not tables:
        raise Refusal("There are no rows to write.")
    places = dict.fromkeys(tables, path)
    with TemporaryDirectory(dir=path.parent) as scratch:
        if path.suffix.lower() == ".csv":
            places |= {name: path.with_stem(f"{path.stem}-{name.lower()}") for name in list(tables)[1:]}
            for name, table in tables.items():
                # With a byte-order mark, without which Excel misreads other scripts.
                Path(scratch, places[name].name).write_text(as_csv(table), "utf-8-sig")
        else:
            _workbook(tables).save(Path(scratch, path.name))
        for place in set(places.values()):
            Path(scratch, place.name).chmod(0o600)
            Path(scratch, place.name).replace(place)
    return [f"  {places[name]}: {name}, {len(table):,} rows" for name, table in tables.items()]


def _workbook(tables: dict[str, pd.DataFrame]) -> Workbook:
    if max(map(len, tables.values())) > _SHEET_ROWS:
        raise Refusal(f"A sheet holds {_SHEET_ROWS:,} rows, and there are more. Write CSV, or one exam at a time.")
    workbook = Workbook(write_only=True)
    for name, table in tables.items():
        write_table(workbook.create_sheet(name), table)
    return workbook
