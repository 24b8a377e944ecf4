"""Finds the students, the questions and their answers in a wide table, a long table or answer strings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from thetamart.errors import Refusal, some_of
from thetamart.readers.loads import LoadOptions
from thetamart.readers.sheets import MAX_CELLS, Codes, Sheet, Words
from thetamart.readers.spelling import as_answer, as_name, folded, tidy

STUDENT_NAMES = (
    *("student_id", "person_id", "candidate_id", "examinee_id", "studentid", "personid", "id"),
    *("student_number", "student_no", "candidate_number", "student", "person", "candidate", "examinee"),
)
ITEM_NAMES = ("content_id", "item_id", "question_id", "item", "question")
ANSWER_NAMES = (
    "resp",
    "response",
    "answer",
    "chosen_option",
    "option",
    "answer_status",
    "score",
    "correct",
    "value",
)
KEY_ROW_NAMES = (
    "key",
    "keys",
    "answer_key",
    "answers",
    "correct",
    "correct_answer",
    "correct_answers",
    "کلید",
)
SUMMARY_NAMES = ("total", "totals", "grand_total", "sum", "mean", "average", "جمع", "میانگین")
_STRING_NAMES = ("answers", "responses", "answer_string", "response_string")
_BLANK_MARKS = " ._-"


@dataclass(frozen=True)
class Answers:
    """Students by questions. Cells are positions in `values`, whose first is the empty answer."""

    layout: str
    students: Words | None
    questions: list[str]
    cells: Codes
    values: Words
    place: Callable[[int, int], str]  # where a student's answer to a question is in the file
    key_row: list[str] | None  # the text of each question's key, if the file has one
    groups: dict[str, Words]
    notes: list[str]


def find_answers(sheet: Sheet, options: LoadOptions, keyed: Sequence[str]) -> Answers:
    """`keyed` are the questions of the key file, if there is one."""
    groups = [named_column(sheet, name, "--groups") for name in options.groups]
    set_aside = [*groups, *(named_column(sheet, name, "--ignore") for name in options.ignore)]
    columns = [column for column in range(len(sheet.header)) if column not in set_aside]

    def first_of(names: Sequence[str]) -> int | None:
        return next((c for name in names if (c := sheet.find([name])) in columns), None)

    student = named_column(sheet, options.id, "--id") if options.id else first_of(STUDENT_NAMES)
    item, answer = first_of(ITEM_NAMES), first_of(ANSWER_NAMES)
    if student is None and columns and columns[0] not in (item, answer) and _holds_ids(sheet, columns[0], keyed):
        student = columns[0]
    # A first column without a heading, beside the ids, holds the row numbers that pandas and R write.
    columns = [column for column in columns if column != student and sheet.header[column]]
    if student is not None:
        require_ids(sheet, student)
    if item is not None and answer is not None:
        return _long(sheet, student, item, answer, columns, groups)
    return _wide(sheet, student, columns, groups, keyed)


def named_column(sheet: Sheet, name: str, option: str) -> int:
    exact = [column for column, heading in enumerate(sheet.header) if folded(heading) == folded(name)]
    column = exact[0] if exact else sheet.find([name])
    if column is None:
        raise Refusal(f"{option} names {name}, but the columns of {sheet.name} are {some_of(sheet.header)}.")
    return column


def _holds_ids(sheet: Sheet, column: int, keyed: Sequence[str]) -> bool:
    is_keyed = folded(sheet.header[column]) in map(folded, keyed)
    return not is_keyed and len(sheet.read(column, as_answer)[1]) - 1 > min(6, len(sheet.cells) - 1)


def _rows_named(sheet: Sheet, column: int, names: Sequence[str]) -> NDArray[np.bool_]:
    codes, values = sheet.read(column, as_name)
    return np.array([value in names for value in values])[codes]


def require_ids(sheet: Sheet, column: int) -> None:
    if (is_empty := sheet.read(column)[0] == 0).any():
        raise Refusal(
            f"{sheet.place(int(is_empty.argmax()), column)}: the student id is empty. Fill it in, or delete the row."
        )
    if (is_summary := _rows_named(sheet, column, SUMMARY_NAMES)).any():
        raise Refusal(
            f"{sheet.place(int(is_summary.argmax()), column)}: a total or a mean, not a student. Delete the row."
        )


def as_ids(texts: Words) -> Words:
    """Integer ids from a program that held them as floats lose their .0 again."""
    own = pd.Series(texts, dtype="str")
    return own.str.removesuffix(".0").to_numpy(object) if own.str.fullmatch(r"\d+\.0").all() else texts


def _wide(sheet: Sheet, student: int | None, columns: list[int], groups: list[int], keyed: Sequence[str]) -> Answers:
    if not columns:
        raise Refusal(f"{sheet.name} has no columns of answers.")
    students, key_row = None, None
    if student is not None:
        is_key = _rows_named(sheet, student, KEY_ROW_NAMES)
        if is_key.sum() > 1:
            raise Refusal(f"{sheet.place(int(np.flatnonzero(is_key)[1]), student)}: a second key row. Keep one.")
        key_row = list(sheet.words[sheet.cells[is_key.argmax(), columns]]) if is_key.any() else None
        sheet = sheet.rows(~is_key)
        students = sheet.texts(student)
        if (is_repeat := pd.Index(students).duplicated()).any():
            row = int(is_repeat.argmax())
            raise Refusal(
                f"{sheet.place(row, student)}: the same student id as in row "
                f"{sheet.row_numbers[np.argmax(students == students[row])]}, once Persian and Arabic digits and "
                "letters are matched. Keep one row per student, or name the id column with --id."
            )
    if not len(sheet.cells):
        raise Refusal(f"{sheet.name} has a key and no students.")
    everyone = np.arange(len(sheet.cells), dtype=np.int32)
    attributes = {sheet.header[column]: _per_student(sheet, column, everyone) for column in groups}

    named = [column for column in columns if as_name(sheet.header[column]) in _STRING_NAMES]
    strings = named or [column for column in columns if len(columns) < 4 and _holds_strings(sheet, column)]
    if len(strings) == 1:
        _require_no_other_columns(sheet, [column for column in columns if column not in strings], "answer strings")
        key = list(key_row[0].strip()) if key_row else None
        questions, cells, values = _split_strings(sheet, strings[0], keyed, len(key or keyed))

        def place(row: int, position: int) -> str:
            return f"{sheet.place(row, strings[0])}, position {position + 1}"

        return Answers("answer strings", students, questions, cells, values, place, key, attributes, [])
    questions = [sheet.header[column] for column in columns]
    cells, values = sheet.read(columns, as_answer)
    return Answers(
        "wide",
        students,
        questions,
        cells,
        values,
        lambda r, q: sheet.place(r, columns[q]),
        key_row,
        attributes,
        [],
    )


def _holds_strings(sheet: Sheet, column: int) -> bool:
    """Long texts that nearly all have one length."""
    lengths = np.array([len(text) for text in sheet.texts(column, str)[:1000]])
    return bool(np.median(lengths) >= 5 and (lengths == np.median(lengths)).mean() > 0.5) and not any(
        word in as_name(sheet.header[column]) for word in ("name", "date", "id_", "_id")
    )


def _split_strings(sheet: Sheet, column: int, keyed: Sequence[str], length: int) -> tuple[list[str], Codes, Words]:
    """A space is an unanswered question, so a string of another length cannot be lined up."""
    texts = sheet.texts(column, str)
    length = length or int(pd.Series([len(text) for text in texts if text.strip()]).mode()[0])
    lined_up = []
    for row, text in enumerate(texts):
        text = text if len(text) == length else text.strip() or " " * length
        if len(text) != length:
            raise Refusal(
                f"{sheet.place(row, column)}: the answer string has {len(text)} characters, not {length}. "
                "Write a dot for each unanswered question, at the start and the end too."
            )
        lined_up.append(text)
    marks, cells = np.unique(np.frombuffer("".join(lined_up).encode("utf-32-le"), np.uint32), return_inverse=True)
    answers = ["" if chr(mark) in _BLANK_MARKS else as_answer(chr(mark)) for mark in marks]
    codes, values = pd.factorize(np.array(["", *answers], dtype=object))
    questions = list(keyed) if len(keyed) == length else [f"Q{number + 1}" for number in range(length)]
    return (
        questions,
        codes[1:].astype(np.int32)[cells].reshape(len(texts), length),
        np.asarray(values, dtype=object),
    )


def _long(sheet: Sheet, student: int | None, item: int, answer: int, columns: list[int], groups: list[int]) -> Answers:
    if student is None:
        raise Refusal(f"{sheet.name} has one row per answer, but no column of student ids. Name it with --id.")
    _require_no_other_columns(sheet, [c for c in columns if c not in (item, answer)], "one row per answer")
    if (is_empty := sheet.read(item)[0] == 0).any():
        raise Refusal(
            f"{sheet.place(int(is_empty.argmax()), item)}: the question is empty. Fill it in, or delete the row."
        )
    is_key = _rows_named(sheet, student, KEY_ROW_NAMES)
    keys = dict(zip(sheet.rows(is_key).texts(item, folded), sheet.rows(is_key).texts(answer), strict=True))
    sheet = sheet.rows(~is_key)

    (person, students), (question, questions) = (one_spelling(sheet, column) for column in (student, item))
    person, students, question, questions = person - 1, students[1:], question - 1, questions[1:]
    if len(students) * len(questions) > MAX_CELLS:
        raise Refusal(f"{sheet.name} has over {MAX_CELLS:,} pairs of student and question. Split it by exam.")
    given, values = sheet.read(answer, as_answer)
    rows = np.arange(len(given), dtype=np.int32)
    first_row = np.full((len(students), len(questions)), len(rows), dtype=np.int32)
    np.minimum.at(first_row, (person, question), rows)
    earlier = first_row[person, question]

    for column, codes, fault in (
        (
            student,
            sheet.read(student, str.strip)[0],
            "two spellings of one student id answer the same question",
        ),
        (item, sheet.read(item, str.strip)[0], "one student answers two spellings of one question"),
        (answer, given, "one student has two different answers to one question"),
    ):
        if (differs := codes != codes[earlier]).any():
            row = int(differs.argmax())
            raise Refusal(
                f"{sheet.place(row, column)}: {fault}, here and in row {sheet.row_numbers[earlier[row]]}. Correct one."
            )
    n_repeats = int((earlier != rows).sum())
    return Answers(
        layout="one row per answer",
        students=students,
        questions=list(questions),
        cells=np.append(given, np.int32(0))[first_row],
        values=values,
        place=lambda row, column: sheet.place(int(first_row[row, column]), answer),
        key_row=[keys.get(folded(name), "") for name in questions] if keys else None,
        groups={sheet.header[column]: _per_student(sheet, column, person) for column in groups},
        notes=[f"{n_repeats:,} rows repeat an earlier row exactly, and count once."] if n_repeats else [],
    )


def one_spelling(sheet: Sheet, column: int) -> tuple[Codes, Words]:
    """Values that differ only in letter case are one value, spelt as it first appears."""
    codes, values = sheet.read(column, tidy)
    by_appearance = np.concatenate([[0], pd.unique(codes[codes > 0])])
    same = pd.factorize(np.array([value.casefold() for value in values[by_appearance]], dtype=object))[0]
    recoded = np.zeros(len(values), dtype=np.int32)
    recoded[by_appearance] = same
    return recoded[codes], values[by_appearance][np.unique(same, return_index=True)[1]]


def _per_student(sheet: Sheet, column: int, person: Codes) -> Words:
    codes, values = one_spelling(sheet, column)
    own = np.zeros(person.max() + 1, dtype=np.int32)
    np.maximum.at(own, person, codes)
    if (differs := (codes > 0) & (codes != own[person])).any():
        raise Refusal(f"{sheet.place(int(differs.argmax()), column)}: the student has another value in another row.")
    return values[own]


def _require_no_other_columns(sheet: Sheet, others: list[int], layout: str) -> None:
    if others:
        names = ",".join(sheet.header[column] for column in others)
        raise Refusal(
            f"{sheet.name} has {layout}, and also the column {names}. "
            f"Use --groups {names} if it describes students, or --ignore {names}."
        )
