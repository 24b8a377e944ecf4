"""Reads the marts as one matrix of statuses per exam and lesson."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import psycopg
from numpy.typing import NDArray

from thetamart.errors import Refusal
from thetamart.settings import STATUSES
from thetamart.warehouse.session import Session, literal

_PERSONS_PER_FETCH = 20_000


@dataclass(frozen=True)
class Marts:
    """Quoted names of the relations that hold the responses."""

    lessons: str
    persons: str
    questions: str
    responses: str


@dataclass(frozen=True)
class AllMarts(Marts):
    """With those that only history needs."""

    groups: str
    join_audit: str
    sittings: str


@dataclass(frozen=True)
class LessonResponses:
    lesson_id: str
    content_ids: list[str]  # sorted
    person_keys: NDArray[np.void]  # sorted, 16 bytes each
    statuses: NDArray[np.int8]  # persons by items, as positions in STATUSES; absent rows are filled in
    part_marked: list[str]


def read_lessons(session: Session, marts: Marts, exam_key: int) -> Iterator[LessonResponses]:
    """Cells travel packed into integers in a few large values: eight times quicker than as rows."""
    questions = session.rows(f"select * from {marts.questions} where exam_key = $1 order by item_key", exam_key)
    cursor = psycopg.RawCursor(session.connection)
    packed = cursor.execute(
        f"""select lesson_key, count(*), string_agg(int8send(
                (person_number::bigint << 32) + (item_key::bigint << 8)
                + array_position({literal(list(STATUSES))}::text[], status) - 1
            ), '')
            from {marts.responses} where exam_key = $1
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
                    from {marts.persons} where exam_key = $1 and outcome = 'kept' group by lesson_key
                ) as persons using (lesson_key) where exam_key = $1""",
            exam_key,
        )
    }
    for lesson_key, chunks in groupby(packed, lambda chunk: chunk[0]):
        lesson = lessons[lesson_key]
        items = [question for question in questions if question.lesson_key == lesson_key]
        row_of, column_of = _positions(lesson.numbers), _positions([item.item_key for item in items])
        absent = STATUSES.index("omitted" if lesson.absent_means == "omitted" else "not_presented")
        statuses = np.full((len(lesson.numbers), len(items)), absent, dtype=np.int8)
        for _, n_rows, chunk in chunks:
            cells = np.frombuffer(chunk or b"", dtype=">i8").astype(np.int64)
            if len(cells) != n_rows:  # string_agg drops a row with a null in it
                raise Refusal(f"Lesson {lesson.lesson_id} has responses without a status. Use --full-refresh.")
            statuses[row_of[cells >> 32], column_of[cells >> 8 & 0xFFFFFF]] = cells & 0xFF
        yield LessonResponses(
            lesson_id=lesson.lesson_id,
            content_ids=[item.content_id for item in items],
            person_keys=np.frombuffer(lesson.keys, dtype="V16"),
            statuses=statuses,
            part_marked=[item.content_id for item in items if item.is_part_marked],
        )


def _positions(keys: list[int]) -> NDArray[np.intp]:
    """The inverse of a list of small integers."""
    positions = np.zeros(max(keys) + 1, dtype=np.intp)
    positions[keys] = np.arange(len(keys))
    return positions
