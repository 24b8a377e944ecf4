"""Reads one file of responses as one exam."""

from typing import Any

import numpy as np
import pandas as pd

from thetamart.errors import some_of
from thetamart.readers import keys, statuses
from thetamart.readers.layouts import Answers, find_answers
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.sheets import Sheet
from thetamart.readers.spelling import tidy
from thetamart.settings import STATUSES


def read_responses(sheet: Sheet, default_id: str, options: LoadOptions) -> Load:
    """Raw options are kept beside their key, and SQL scores them."""
    entries = keys.read_key_file(options.key, options.encoding) if options.key else []
    answers = find_answers(sheet, options, [entry.question for entry in entries])
    codes = statuses.declared_codes(options)
    exam_id = tidy(options.exam or "") or default_id
    lesson_id = tidy(options.lesson or "") or exam_id

    questions = pd.DataFrame({
        "question_id": [f"{exam_id}:{name}" for name in answers.questions],
        "exam_id": exam_id,
        "lesson_id": lesson_id,
        "content_id": answers.questions,
        "position": range(1, len(answers.questions) + 1),
        "is_active": True,
    })  # fmt: skip
    has_key = bool(entries or answers.key_row)
    key_notes: list[str] = []
    score_of = None
    if has_key:
        key = keys.line_up(entries, answers, options.ignore, sheet.name)
        accepted = keys.accepted_answers(key, answers)
        questions["lesson_id"] = [entry.lesson or lesson_id for entry in key]
        questions["answer_key"] = ["|".join(right or []) for right in accepted]
        questions["is_active"] = [right is not None for right in accepted]
        keyed = {option for right in accepted for option in right or []}
        statuses.require_no_error_cells(answers)
        statuses.require_no_coded_blank_sheets(answers, keyed, codes)
        status_of = [codes.get(value) for value in answers.values]
        key_notes = _describe_key(questions, sorted(set(answers.values[1:]) - keyed - set(codes)))
    else:
        points = statuses.part_marks(answers, codes, options)
        status_of = statuses.statuses_of_scores(answers, codes, points)
        if (points > 1).any():
            score_of, questions["max_score"] = points, np.nan_to_num(points)[answers.cells].max(axis=0).clip(1)
            key_notes = [f"Scores run up to {np.nanmax(points):.0f}, so the lesson needs the model gpcm or pcm."]
    statuses.require_answers_to_every_question(answers, list(~questions["is_active"]))
    absent_means = statuses.meaning_of_blanks(answers, has_key, options)

    exam = {
        "exam_id": exam_id,
        "track": tidy(options.track or "") or "default",
        "year": options.year,
        "absent_means": absent_means,
        "content_scope": None if options.shared_ids else exam_id,
    }
    lessons = questions["lesson_id"].unique()
    tables = {
        "exams": pd.DataFrame([exam]),
        "lessons": pd.DataFrame({"lesson_id": lessons, "lesson_name": lessons}),
        "questions": questions,
        **_people_and_responses(answers, exam_id, questions["question_id"], status_of),
    }
    if score_of is not None:
        _add_scores(tables["responses"], score_of[answers.cells[answers.cells > 0]], questions["max_score"].to_numpy())
    notes = [*sheet.notes, _describe(answers, exam_id, list(lessons), has_key), *answers.notes, *key_notes]
    if answers.students is None:
        notes.append("No column holds student ids, so students are numbered in the order of the file.")
    if n_blank := int((answers.cells == 0).sum()):
        meaning = "omitted, which scores as wrong" if absent_means == "omitted" else "not presented"
        notes.append(f"{n_blank:,} empty answers count as {meaning}. --blank changes that.")
    return Load(tables, notes, defines_lessons=False)


def _people_and_responses(
    answers: Answers, exam_id: str, question_ids: "pd.Series[str]", status_of: list[str | None]
) -> dict[str, pd.DataFrame]:
    n_students = len(answers.cells)
    students = answers.students
    if students is None:
        students = np.array([f"{exam_id}:{number + 1}" for number in range(n_students)], dtype=object)
    # Requests are numbered in the order of the ids, so they neither hold an id nor depend on row order.
    requests = pd.Index([f"{exam_id}:{rank + 1}" for rank in np.argsort(np.argsort(students))])
    is_given = answers.cells > 0

    def per_response(labels: Any, positions: np.ndarray) -> pd.Categorical:
        """In the narrowest integers throughout: np.nonzero and take would each need 8 bytes a response."""
        distinct = pd.Categorical(labels)
        codes = np.broadcast_to(distinct.codes[positions], is_given.shape)[is_given]
        return pd.Categorical.from_codes(codes, distinct.categories)

    person, question = np.arange(n_students)[:, None], np.arange(len(question_ids))
    options = [None if status else value for value, status in zip(answers.values, status_of, strict=True)]
    groups = pd.DataFrame(answers.groups, index=pd.Index(students, name="student_id"))
    memberships = groups.melt(var_name="attribute", ignore_index=False).reset_index().assign(exam_id=exam_id)
    return {
        "requests": pd.DataFrame({"request_id": requests, "exam_id": exam_id, "student_id": students}),
        "responses": pd.DataFrame({
            "request_id": per_response(requests, person),
            "question_id": per_response(pd.Categorical(question_ids, question_ids), question),
            "answer_status": per_response(status_of, answers.cells),
            "chosen_option": per_response(options, answers.cells),
        }),
        "student_groups": memberships[memberships["value"] != ""],
    }  # fmt: skip


def _add_scores(responses: pd.DataFrame, scores: np.ndarray, max_scores: np.ndarray) -> None:
    is_partial = (scores > 0) & (scores < max_scores[responses["question_id"].cat.codes])
    responses["score"] = scores
    responses["answer_status"] = responses["answer_status"].cat.set_categories(STATUSES).mask(is_partial, "partial")


def _describe(answers: Answers, exam_id: str, lessons: list[str], has_key: bool) -> str:
    groups = f" Groups: {', '.join(answers.groups)}." if answers.groups else ""
    return (
        f"Exam {exam_id}, lesson {some_of(lessons)}: {len(answers.cells):,} students and {len(answers.questions):,} "
        f"questions ({answers.layout}, {'options with a key' if has_key else 'already scored'}).{groups}"
    )


def _describe_key(questions: pd.DataFrame, never_right: list[str]) -> list[str]:
    several = questions["content_id"][questions["answer_key"].str.contains("|", regex=False)]
    voided = questions["content_id"][~questions["is_active"]]
    short = [option for option in never_right if len(option) <= 3]
    short += [f"{len(never_right) - len(short):,} longer answers"] * (len(never_right) > len(short))
    notes = {
        f"Several answers are accepted for {some_of(several)}.": len(several),
        f"Voided, and left out of the fit: {some_of(voided)}.": len(voided),
        f"Never the key, so always wrong: {some_of(short)}. If that means no answer, use --omitted.": len(short),
    }
    return [note for note, applies in notes.items() if applies]
