"""Reads the marts as one matrix of answers per exam and lesson."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
import psycopg
from numpy.typing import NDArray

from thetamart.errors import Refusal, some_of
from thetamart.settings import Settings
from thetamart.warehouse.session import Session

_PERSONS_PER_FETCH = 20_000


@dataclass(frozen=True)
class Marts:
    """Quoted names of the relations that hold the responses."""

    answers: str
    groups: str
    lessons: str
    persons: str
    questions: str
    responses: str


@dataclass(frozen=True)
class AllMarts(Marts):
    """With those that only history needs."""

    join_audit: str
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
    cells: NDArray[np.int32]  # persons by items, as positions in `answers`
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
    """Cells travel packed into integers in a few large values: eight times quicker than as rows."""
    query = f"select lesson_key from {marts.lessons} where exam_key = $1 and lesson_id = $2"
    chosen = f"and lesson_key = {session.value(query, exam_key, lesson_id)}" if lesson_id else ""
    questions = session.rows(f"select * from {marts.questions} where exam_key = $1 order by item_key", exam_key)
    answers = session.rows(
        f"""select lesson_key, item_key, preference, status, chosen_option, score from {marts.answers}
            where exam_key = $1 and exclusion is null and status is not null""",
        exam_key,
    )
    packed = psycopg.RawCursor(session.connection).execute(
        f"""select lesson_key, string_agg(int8send((person_number::bigint << 32) + preference), '')
            from {marts.responses} where exam_key = $1 {chosen}
            group by lesson_key, person_number / {_PERSONS_PER_FETCH} order by lesson_key""",
        [exam_key],
        binary=True,
    )
    lessons = {
        lesson.lesson_key: lesson
        for lesson in session.rows(
            f"""select lesson_key, lesson_id, absent_means, numbers, keys from {marts.lessons} join (
                    select lesson_key, array_agg(person_number order by person_key) as numbers,
                           string_agg(uuid_send(person_key), '' order by person_key) as keys
                    from {marts.persons} where exam_key = $1 and outcome = 'kept' {chosen} group by lesson_key
                ) as persons using (lesson_key) where exam_key = $1""",
            exam_key,
        )
    }
    rules = _population_rules(session, marts, exam_key, settings)
    for lesson_key, chunks in groupby(packed, lambda chunk: chunk[0]):
        lesson = lessons[lesson_key]
        items, given = ([row for row in rows if row.lesson_key == lesson_key] for rows in (questions, answers))
        row_of, column_of = _positions(lesson.numbers), _positions([item.item_key for item in items])
        own = [Answer(-1, "omitted" if lesson.absent_means == "omitted" else "not_presented", None, None)]
        own += [Answer(column_of[row.item_key], row.status, row.chosen_option, row.score) for row in given]
        answer_of, item_of = _positions([0, *(row.preference for row in given)]), np.array([a.item for a in own])
        cells = np.zeros((len(lesson.numbers), len(items)), dtype=np.int32)
        for _, chunk in chunks:
            pairs = np.frombuffer(chunk, dtype=">i4")
            answer = answer_of[pairs[1::2]]
            cells[row_of[pairs[::2]], item_of[answer]] = answer
        person_keys = np.frombuffer(lesson.keys, dtype="V16")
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
