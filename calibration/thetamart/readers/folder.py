"""Reads a folder of files that are named after the input tables."""

from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.inputs import INPUTS, MARK_INPUTS
from thetamart.readers.columns import UNIQUE, read_table
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.marks import read_marks
from thetamart.readers.sheets import read_sheet
from thetamart.readers.spelling import as_name

_OPTIONS = ("encoding", "blank", "shared_ids", "part_marks", "absent_marks", "cohort")
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
# These say which exam a row belongs to. The build checks all other references.
_REFERENCES = {
    "questions": "exams",
    "requests": "exams",
    "responses": "requests",
    "lesson_scores": "requests",
}


def read_folder(folder: Path, options: LoadOptions) -> Load:
    for option in fields(options):
        if getattr(options, option.name) and option.name not in _OPTIONS:
            raise Refusal(
                f"--{option.name.replace('_', '-')} is for one file of responses, not for a folder of tables."
            )
    paths, notes = _find_files(folder)
    sheets = {name: read_sheet(path, options.encoding) for name, path in paths.items()}
    tables = {}
    marks, subjects = (sheets.pop(name, None) for name in MARK_INPUTS)
    if marks:
        load = read_marks(marks, subjects, replace(options, blank=None, shared_ids=False), folder.resolve().name)
        tables, notes = load.tables, notes + load.notes
    elif subjects:
        notes.append(f"Not read, since there is no table of marks: {subjects.name}.")
    for name, sheet in sheets.items():
        tables[name], unread = read_table(name, sheet)
        notes += sheet.notes + [f"Not read: the column {some_of(unread)} of {sheet.name}."] * bool(unread)
    for name, parent in _REFERENCES.items():
        column = UNIQUE[parent][0]
        if name in tables and (is_orphan := ~tables[name][column].isin(tables[parent][column])).any():
            raise Refusal(
                f"{sheets[name].place(int(is_orphan.argmax()), sheets[name].find([column]) or 0)}: this id is not in "
                f"{sheets[parent].name} ({is_orphan.sum():,} such rows). Add it there, or delete the orphans."
            )

    if options.blank and "exams" in tables:
        exams = tables["exams"].astype(object)
        tables["exams"] = exams.assign(
            absent_means=exams.get("absent_means", pd.Series(index=exams.index, dtype=object)).fillna(options.blank)
        )
    if "student_groups" in tables:
        tables["student_groups"], n_unused = _groups_by_exam(tables["student_groups"], tables["requests"])
        notes += [f"{n_unused:,} rows of student_groups are for students who sat no exam, and are not loaded."] * bool(
            n_unused
        )
    return Load(tables, notes, defines_lessons=True)


def _find_files(folder: Path) -> tuple[dict[str, Path], list[str]]:
    paths: dict[str, Path] = {}
    others = []
    for path in sorted(folder.iterdir()):
        name = as_name(path.stem)
        if path.suffix.lower() not in _SUFFIXES or path.name.startswith((".", "~$")):
            continue
        if name in paths:
            raise Refusal(f"{folder} has both {paths[name].name} and {path.name}. Keep one.")
        if name in INPUTS:
            paths[name] = path
        elif close := get_close_matches(name, INPUTS, n=1, cutoff=0.9):
            raise Refusal(f"{path.name} is not an input table. Name it {close[0]}{path.suffix}, or move it away.")
        else:
            others.append(path.name)
    has_only_marks = "marks" in paths and paths.keys() <= set(MARK_INPUTS)
    missing = [name for name, table in INPUTS.items() if name not in paths and not table.may_be_absent]
    if missing and not has_only_marks:
        raise Refusal(
            f"{folder} has no file for the input table {', '.join(missing)}. "
            "To load one file of responses, give the path of that file."
        )
    return paths, [f"Not read, being no input table: {some_of(others)}."] * bool(others)


def _groups_by_exam(groups: pd.DataFrame, requests: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Ties each row to the exams that its student sat, so that replacing an exam replaces its groups."""
    sat = requests[["student_id", "exam_id"]].astype(object).drop_duplicates()
    stated = (
        groups.astype(object)
        .reindex(columns=list(INPUTS["student_groups"].columns))
        .rename(columns={"exam_id": "stated"})
    )
    tied = stated.reset_index().merge(sat, on="student_id")
    tied = tied[tied["stated"].isna() | (tied["stated"] == tied["exam_id"])]
    return tied.drop(columns=["index", "stated"]), len(groups) - tied["index"].nunique()
