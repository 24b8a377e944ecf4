"""Reads a sheet as one of the input tables."""

from difflib import get_close_matches

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.inputs import INPUTS
from thetamart.readers.layouts import as_ids
from thetamart.readers.sheets import Sheet
from thetamart.readers.spelling import as_answer, as_name, folded, tidy
from thetamart.settings import STATUSES

# With a decimal point or comma. 1,234 could be either a fraction or a thousand, and is no match.
NUMBER = r"-?((\d+|\d*\.\d+)(E[-+]?\d\d?)?|\d+,(\d{1,2}|\d{4,})|0,\d+)"
_BOOLEANS = dict.fromkeys(["1", "TRUE", "T", "YES", "Y"], "true") | dict.fromkeys(
    ["0", "FALSE", "F", "NO", "N"], "false"
)
UNIQUE = {
    "exams": ["exam_id"],
    "lessons": ["lesson_id"],
    "questions": ["question_id", "exam_id"],
    "requests": ["request_id"],
}


def read_table(name: str, sheet: Sheet) -> tuple[pd.DataFrame, list[str]]:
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
    if name in UNIQUE and (is_repeat := frame.duplicated(UNIQUE[name])).any():
        raise Refusal(
            f"{sheet.place(int(is_repeat.argmax()), found[UNIQUE[name][0]])}: a duplicate of an earlier id, once "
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
    if column.endswith("_id"):
        texts[1:] = as_ids(values[1:])
    elif kind == "boolean":
        texts = texts.map(_BOOLEANS)
    elif kind != "text":
        pattern = r"-?\d{1,9}" if kind == "integer" else NUMBER
        texts = texts.where(texts.str.fullmatch(pattern)).str.replace(",", ".")
    if (is_bad := texts.isna().to_numpy()[codes] & (codes > 0)).any():
        row = int(is_bad.argmax())
        expected = {"boolean": "true or false", "integer": "a whole number"}.get(kind, "a plain number")
        raise Refusal(f"{sheet.place(row, position)}: {values[codes[row]][:20]} is not {expected}.")
    return pd.Categorical(texts.where(np.arange(len(texts)) > 0))[codes]
