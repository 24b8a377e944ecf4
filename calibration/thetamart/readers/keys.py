"""Answer keys: from a file or a key row, with several accepted answers or voided questions."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from thetamart.errors import Refusal, some_of
from thetamart.readers.layouts import ITEM_NAMES, KEY_ROW_NAMES, STUDENT_NAMES, Answers
from thetamart.readers.sheets import read_sheet
from thetamart.readers.spelling import as_answer, folded, tidy

_LESSON_NAMES = ("lesson", "lesson_id", "subject")
_VOID = ("void", "voided", "*", "حذف")


@dataclass(frozen=True)
class KeyEntry:
    question: str
    text: str
    place: str
    lesson: str = ""


def read_key_file(path: Path, encoding: str | None) -> list[KeyEntry]:
    """A row per question, or the questions as the header of one row."""
    sheet = read_sheet(path, encoding)
    item, key = sheet.find(ITEM_NAMES), sheet.find([*KEY_ROW_NAMES, "answer", "correct_option"])
    if item is None and key is None and len(sheet.cells) == 1:
        first = int(not sheet.header[0] or sheet.find(STUDENT_NAMES) == 0)
        return [
            KeyEntry(sheet.header[column], sheet.texts(column)[0], sheet.place(0, column))
            for column in range(first, len(sheet.header))
        ]
    if len(sheet.header) == 2 and (item is not None or key is not None):
        item, key = (0, 1) if item == 0 or key == 1 else (1, 0)
    if item is None or key is None:
        raise Refusal(
            f"{path.name} is not a key. It needs a header with the columns item and key, or the questions' "
            "names above a single row of answers."
        )
    lesson = sheet.find(_LESSON_NAMES)
    lessons = [""] * len(sheet.cells) if lesson is None else sheet.texts(lesson)
    entries: dict[str, KeyEntry] = {}
    for row, (question, text) in enumerate(zip(sheet.texts(item), sheet.texts(key), strict=True)):
        if not question or folded(question) in entries:
            raise Refusal(
                f"{sheet.place(row, item)}: the question is empty or listed twice. "
                "Write several accepted answers in one cell, as A|C."
            )
        if lesson is not None and not lessons[row]:
            raise Refusal(f"{sheet.place(row, lesson)}: the lesson is empty. Fill it in.")
        entries[folded(question)] = KeyEntry(question, text, sheet.place(row, key), lessons[row])
    return list(entries.values())


def line_up(entries: list[KeyEntry], answers: Answers, ignored: list[str], file_name: str) -> list[KeyEntry]:
    """The key of each question, in the order of the answers."""
    if answers.key_row and entries:
        raise Refusal(f"{file_name} has a key row, and --key gives another key. Keep one.")
    if answers.key_row:
        pairs = zip(answers.questions, answers.key_row, strict=True)
        return [KeyEntry(name, tidy(text), f"{file_name}, key row, column {name}") for name, text in pairs]
    by_name = {folded(entry.question): entry for entry in entries}
    if unkeyed := [name for name in answers.questions if folded(name) not in by_name]:
        names = ",".join(unkeyed[:8])
        raise Refusal(
            f"{file_name}: the key has no entry for {some_of(unkeyed)}. If that is no question, use "
            f"--groups {names} or --ignore {names}. Otherwise add it to the key."
        )
    known = set(map(folded, [*answers.questions, *ignored]))
    for name, entry in by_name.items():
        if name not in known:
            raise Refusal(f"{entry.place}: {file_name} has no question {entry.question}. Correct or delete the entry.")
    return [by_name[folded(name)] for name in answers.questions]


def accepted_answers(key: list[KeyEntry], answers: Answers) -> list[list[str] | None]:
    """Per question, the options that are right, or None if it is voided."""
    given = set(answers.values)
    accepted: list[list[str] | None] = []
    for question, entry in enumerate(key):
        whole = as_answer(entry.text)
        if folded(entry.text) in _VOID:
            accepted.append(None)
        elif not whole:
            raise Refusal(
                f"{entry.place}: {entry.question} has no key. Fill it in, write void to leave the question out, "
                f"or use --groups {entry.question} or --ignore {entry.question} if it is no question."
            )
        elif whole in given and "|" not in whole and (len(whole) == 1 or _is_common(whole, answers, question)):
            accepted.append([whole])
        elif len(whole) > 1 and given >= set(whole) and max(map(len, given - {whole})) == 1:
            raise Refusal(
                f"{entry.place}: the key {whole} is not an option. If any of these is right, write {'|'.join(whole)}."
            )
        else:
            parts = re.split(r"\s*(?:[|/,;،]|\bOR\b)\s*", whole) if "|" not in whole else whole.split("|")
            if len(parts) == 1 and all(len(part) == 1 for part in whole.split()):
                parts = whole.split()
            accepted.append(sorted({as_answer(part) for part in parts} - {""}))

    strangers = [entry for entry, options in zip(key, accepted, strict=True) if options and not given & set(options)]
    if len(strangers) > len(key) / 5:
        raise Refusal(
            f"{strangers[0].place}: nobody chose {strangers[0].text} on any question, and the same holds for "
            f"{len(strangers) - 1} more keys. The answers are {some_of(sorted(given - {''}))}. Write the key in "
            "the same way, or leave it out if the file is already scored."
        )
    return accepted


def _is_common(answer: str, answers: Answers, question: int) -> bool:
    """Tells a written answer such as 1/2 from a few students' double marks."""
    column = answers.values[answers.cells[:, question]]
    return bool(np.mean(column == answer) >= 0.05 or np.mean([len(text) > 1 for text in column[:1000]]) >= 0.2)
