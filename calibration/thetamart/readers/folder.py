"""Reads a folder of files that are named after the input tables."""

from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.inputs import INPUTS
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.sheets import Sheet, read_sheet
from thetamart.readers.spelling import as_answer, as_name, folded, tidy
from thetamart.settings import STATUSES

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_BOOLEANS = dict.fromkeys(["1", "TRUE", "T", "YES", "Y"], "true") | dict.fromkeys(
    ["0", "FALSE", "F", "NO", "N"], "false"
)
_UNIQUE = {
    "exams": ["exam_id"],
    "lessons": ["lesson_id"],
    "questions": ["question_id", "exam_id"],
    "requests": ["request_id"],
}
# These say which exam a row belongs to. The build checks all other references.
_REFERENCES = {
    "questions": "exams",
    "requests": "exams",
    "responses": "requests",
    "lesson_scores": "requests",
}


def read_folder(folder: Path, options: LoadOptions) -> Load:
    for option in fields(options):
        if getattr(options, option.name) and option.name not in ("encoding", "blank", "shared_ids", "part_marks"):
            raise Refusal(
                f"--{option.name.replace('_', '-')} is for one file of responses, not for a folder of tables."
            )
    paths, notes = _find_files(folder)
    sheets = {name: read_sheet(path, options.encoding) for name, path in paths.items()}
    tables = {}
    for name, sheet in sheets.items():
        tables[name], unread = _read_table(name, sheet)
        notes += sheet.notes + [f"Not read: the column {some_of(unread)} of {sheet.name}."] * bool(unread)
    for name, parent in _REFERENCES.items():
        column = _UNIQUE[parent][0]
        if name in tables and (is_orphan := ~tables[name][column].isin(tables[parent][column])).any():
            raise Refusal(
                f"{sheets[name].place(int(is_orphan.argmax()), sheets[name].find([column]) or 0)}: this id is not in "
                f"{sheets[parent].name} ({is_orphan.sum():,} such rows). Add it there, or delete the orphans."
            )

    if options.blank:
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
    if missing := [name for name, table in INPUTS.items() if name not in paths and not table.may_be_absent]:
        raise Refusal(
            f"{folder} has no file for the input table {', '.join(missing)}. "
            "To load one file of responses, give the path of that file."
        )
    return paths, [f"Not read, being no input table: {some_of(others)}."] * bool(others)


def _read_table(name: str, sheet: Sheet) -> tuple[pd.DataFrame, list[str]]:
    table = INPUTS[name]
    found = {column: position for column in table.columns if (position := sheet.find([column])) is not None}
    if missing := [column for column in table.required if column not in found]:
        raise Refusal(f"{sheet.name} has no column {', '.join(missing)}. Its columns are {some_of(sheet.header)}.")
    unread = [heading for position, heading in enumerate(sheet.header) if heading and position not in found.values()]
    for heading in unread:
        if close := get_close_matches(as_name(heading), table.columns.keys() - found.keys(), n=1, cutoff=0.8):
            raise Refusal(f"{sheet.name}: the column {heading} looks like {close[0]}. Rename it, or delete it.")

    frame = pd.DataFrame(
        {column: read_column(sheet, position, column, table.columns[column]) for column, position in found.items()}
    )
    for column in table.required:
        if column.endswith("_id") and (is_empty := frame[column].isna()).any():
            raise Refusal(
                f"{sheet.place(int(is_empty.argmax()), found[column])}: the id is empty. Fill it in, or delete the row."
            )
    if name in _UNIQUE and (is_repeat := frame.duplicated(_UNIQUE[name])).any():
        raise Refusal(
            f"{sheet.place(int(is_repeat.argmax()), found[_UNIQUE[name][0]])}: a duplicate of an earlier id, once "
            "Persian and Arabic digits and letters are matched. Give each row an id of its own."
        )
    for column in {"student_id", "content_id"} & found.keys() if "exam_id" in table.required else ():
        spellings = frame[["exam_id", column]].assign(spelling=sheet.read(found[column], str.strip)[0])
        if (collides := spellings.drop_duplicates().duplicated(["exam_id", column])).any():
            raise Refusal(
                f"{sheet.place(int(collides.index[collides][0]), found[column])}: this id collides with an earlier one "
                "of the same exam, once Persian and Arabic digits and letters are matched. Spell them alike if "
                "they are the same, or change one."
            )
    return frame, unread


def read_column(sheet: Sheet, position: int, column: str, kind: str) -> pd.Categorical:
    """Values as PostgreSQL reads them."""

    def clean(text: str) -> str:
        if column in ("answer_status", "absent_means"):
            return as_name(text) if as_name(text) in STATUSES else tidy(text)
        if column in ("chosen_option", "answer_key") or kind != "text":
            return as_answer(text)
        return "" if folded(text) in ("null", "na", "\\n") and column in ("parent_lesson_id", "value") else tidy(text)

    codes, values = sheet.read(position, clean)
    texts = pd.Series(values, dtype="str")
    if column.endswith("_id") and texts[1:].str.fullmatch(r"\d+\.0").all():
        texts = texts.str.removesuffix(".0")  # integer ids, from a program that held them as floats
    elif kind == "boolean":
        texts = texts.map(_BOOLEANS)
    elif kind != "text":
        pattern = r"-?\d{1,9}" if kind == "integer" else r"-?((\d+|\d*\.\d+)(E[-+]?\d\d?)?|\d+,(\d{1,2}|\d{4,})|0,\d+)"
        texts = texts.where(texts.str.fullmatch(pattern)).str.replace(",", ".")
    if (is_bad := texts.isna().to_numpy()[codes] & (codes > 0)).any():
        row = int(is_bad.argmax())
        expected = {"boolean": "true or false", "integer": "a whole number"}.get(kind, "a plain number")
        raise Refusal(f"{sheet.place(row, position)}: {values[codes[row]][:20]} is not {expected}.")
    return pd.Categorical(texts.where(np.arange(len(texts)) > 0))[codes]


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
