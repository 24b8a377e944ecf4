"""Reads the marts as one matrix of answers per exam and lesson."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import psycopg
from numpy.typing import NDArray

from thetamart.errors import NotEstimable, Refusal, some_of
from thetamart.settings import Settings
from thetamart.warehouse.session import Session

_CELLS_PER_FETCH = 2_000_000


@dataclass(frozen=True)
class Marts:
    """Quoted names of the relations that hold the responses."""

    answers: str
    groups: str
    lessons: str
    questions: str
    sheets: str


# For commands, which have no dbt to resolve names. The working schema is on their search path.
MARTS = Marts(*(f"mart_thetamart__{name}" for name in ("answers", "groups", "lessons", "questions", "sheets")))


@dataclass(frozen=True)
class AllMarts(Marts):
    """With those that only history needs."""

    join_audit: str
    persons: str
    sittings: str


class Answer(NamedTuple):
    item: int  # its column, or -1 for the answer that stands for absent rows
    status: str
    chosen_option: str | None
    score: float | None


@dataclass(frozen=True)
class LessonResponses:
    lesson_id: str
    content_ids: list[str]  # sorted
    answer_keys: list[str | None]
    max_scores: list[float | None]
    part_marked: list[str]
    person_keys: NDArray[np.void]  # sorted, 16 bytes each
    answers: list[Answer]  # the distinct ones; the first stands for absent rows
    cells: NDArray[np.unsignedinteger]  # persons by items, as positions in `answers`
    in_population: NDArray[np.bool_]  # by person

    def population(self) -> "LessonResponses":
        """Only the people who are calibrated."""
        kept = self.in_population
        if kept.all():
            return self
        return replace(self, person_keys=self.person_keys[kept], cells=self.cells[kept], in_population=kept[kept])


def read_lessons(
    session: Session, marts: Marts, exam_key: int, settings: Settings, lesson_id: str | None = None
) -> Iterator[LessonResponses]:
    """Answers travel packed into a few large values: many times quicker than as rows."""
    questions = session.rows(f"select * from {marts.questions} where exam_key = $1 order by item_key", exam_key)
    answers = session.rows(f"select * from {marts.answers} where exam_key = $1 order by preference", exam_key)
    rules = _population_rules(session, marts, exam_key, settings)
    query = (
        f"select * from {marts.lessons} where exam_key = $1 and lesson_id = coalesce($2, lesson_id) order by lesson_key"
    )
    for lesson in session.rows(query, exam_key, lesson_id):
        items, given = ([row for row in rows if row.lesson_key == lesson.lesson_key] for rows in (questions, answers))
        column_of = _positions([item.item_key for item in items])
        own = [Answer(-1, "omitted" if lesson.absent_means == "omitted" else "not_presented", None, None)]
        own += [Answer(column_of[row.item_key], row.status, row.chosen_option, row.score) for row in given]
        answer_of, item_of = _positions([0, *(row.preference for row in given)]), np.array([a.item for a in own])
        person_keys, start = np.empty(lesson.n_kept, dtype="V16"), 0
        cells = np.zeros((lesson.n_kept, len(items)), dtype=np.min_scalar_type(len(own)))
        for people, sizes, preferences in _packed_sheets(session, marts, lesson):
            rows, answer = start + np.arange(len(sizes) // 4), answer_of[np.frombuffer(preferences, ">i4")[1::2]]
            cells[rows.repeat(np.frombuffer(sizes, ">i4")), item_of[answer]] = answer
            person_keys[rows], start = np.frombuffer(people, "V16"), start + len(rows)
        if start != lesson.n_kept:
            raise Refusal(f"The working tables of lesson {lesson.lesson_id} are incomplete. Build with --full-refresh.")
        order = np.argsort(person_keys)
        person_keys, cells = person_keys[order], cells[order]
        in_population = np.ones(len(person_keys), dtype=bool)
        for members, is_excluded in rules:
            in_population &= np.isin(person_keys, members, invert=is_excluded)
        yield LessonResponses(
            lesson_id=lesson.lesson_id,
            content_ids=[item.content_id for item in items],
            answer_keys=[item.answer_key for item in items],
            max_scores=[item.max_score for item in items],
            part_marked=[item.content_id for item in items if item.is_part_marked],
            person_keys=person_keys,
            answers=own,
            cells=cells,
            in_population=in_population,
        )


def read_lesson(session: Session, marts: Marts, lesson: Any, settings: Settings) -> LessonResponses:
    """The responses behind one row of run_lessons."""
    exam_key = session.value("select exam_key from extracted_fingerprints where fingerprint = $1", lesson.fingerprint)
    if exam_key is None:
        raise NotEstimable("quarantined", f"The exam {lesson.exam_id} is quarantined, so its responses are not read.")
    (responses,) = read_lessons(session, marts, exam_key, settings, lesson.lesson_id)
    return responses


def _packed_sheets(session: Session, marts: Marts, lesson: Any) -> Iterator[tuple[Any, Any, Any]]:
    """In binary, an array is a header of 20 bytes, and then a length and a value for each element."""
    n_parts = lesson.n_kept * lesson.n_questions // _CELLS_PER_FETCH + 1
    return psycopg.RawCursor(session.connection).stream(
        f"""select string_agg(uuid_send(person_key), ''), string_agg(int4send(n_rows), ''),
                   string_agg(substr(array_send(preferences), 21), '')
            from {marts.sheets} where exam_key = $1 and lesson_key = $2 group by person_number % {n_parts}""",
        [lesson.exam_key, lesson.lesson_key],
        binary=True,
    )


def _population_rules(
    session: Session, marts: Marts, exam_key: int, settings: Settings
) -> list[tuple[NDArray[np.void], bool]]:
    """For each rule that covers the exam: the people that it names, and whether it excludes them."""
    rules = []
    exam_id = session.value("select exam_id from extracted_fingerprints where exam_key = $1", exam_key)
    for rule in (rule for rule in settings.calibration_population if exam_id in (rule.exams or [exam_id])):
        members = session.value(
            f"""select string_agg(uuid_send(person_key), '') from {marts.groups}
                where exam_key = $1 and attribute = $2 and value = any($3)""",
            exam_key,
            rule.attribute,
            rule.values,
        )
        if not members and not rule.exclude:
            raise Refusal(
                f"calibration_population: nobody in the exam {exam_id} has {rule.attribute} = {some_of(rule.values)}. "
                "Add those rows to student_groups, or list the exams that the rule is for."
            )
        rules.append((np.frombuffer(members or b"", dtype="V16"), rule.exclude))
    return rules


def _positions(keys: list[int]) -> NDArray[np.intp]:
    """The inverse of a list of small integers."""
    positions = np.zeros(max(keys) + 1, dtype=np.intp)
    positions[keys] = np.arange(len(keys))
    return positions
