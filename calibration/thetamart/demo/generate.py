"""Generates the demo's input tables, with the mess of a real warehouse, and the truth behind them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from thetamart.demo.plan import YEARS, Lesson, Track
from thetamart.settings import STATUSES

OPTIONS = ["1", "2", "3", "4"]
_CORRECT, _WRONG, _OMITTED = (STATUSES.index(status) for status in ("correct", "wrong", "omitted"))
_INACTIVE_SITTINGS = 12
_UNSELECTED = Lesson("survey", "نظرسنجی", 0, 0)


def generate(tracks: Sequence[Track], seed: int = 1405) -> dict[str, pd.DataFrame]:
    """The input tables, and `true_parameters`."""
    warehouse = _Warehouse(np.random.default_rng(seed))
    for lesson in (_UNSELECTED, *(lesson for track in tracks for lesson in track.lessons)):
        warehouse.add_lesson(lesson)
    for track in tracks:
        for year, n_sitters in zip(YEARS, track.sitters, strict=True):
            warehouse.add_exam(track, year, n_sitters)
        warehouse.add_exam(track, YEARS[-1], track.sitters[-1] // 10, is_superseded=True)
    return {name: pd.concat(parts, ignore_index=True) for name, parts in warehouse.tables.items()}


class _Warehouse:
    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.tables: dict[str, list[pd.DataFrame]] = defaultdict(list)
        self.question_ids: Iterator[int] = count(100_001)
        self.request_ids: Iterator[int] = count(5_000_001)
        self.questions: dict[tuple[str, int], pd.DataFrame] = {}  # by lesson and year, on the first year's scale

    def add(self, table: str, **columns: Any) -> None:
        self.tables[table].append(pd.DataFrame(columns))

    def add_lesson(self, lesson: Lesson) -> None:
        """A main lesson, a chapter under it, and a topic under that."""
        main, chapter, topic = lesson.lesson_id, f"{lesson.lesson_id}/chapter", f"{lesson.lesson_id}/topic"
        self.add(
            "lessons",
            lesson_id=[main, chapter, topic],
            lesson_name=[lesson.name, f"{lesson.name}: فصل ۱", f"{lesson.name}: گفتار ۱"],
            parent_lesson_id=[None, main, chapter],
            is_selected=lesson is not _UNSELECTED,
        )

    def add_exam(self, track: Track, year: int, n_sitters: int, is_superseded: bool = False) -> None:
        exam_id = f"{track.code}-{year}" + "-withdrawn" * is_superseded
        is_latest = year == YEARS[-1] and not is_superseded
        attendance = track.latest_attendance if is_latest else n_sitters - n_sitters // 70
        self.add(
            "exams",
            exam_id=[exam_id],
            track=track.name,
            year=year,
            is_superseded=is_superseded,
            attendance=attendance,
        )

        # The first few students also have an abandoned sitting, with other answers.
        person = np.concatenate([np.arange(n_sitters), np.arange(_INACTIVE_SITTINGS)])
        requests = np.fromiter(self.request_ids, np.int64, len(person))
        students = np.array([f"0{requests[number] * 7}" for number in range(n_sitters)], dtype=object)
        is_active = np.arange(len(person)) < n_sitters
        self.add("requests", request_id=requests, exam_id=exam_id, student_id=students[person], is_active=is_active)
        self.add(
            "student_groups",
            student_id=students,
            attribute="gender",
            value=self.rng.choice(["female", "male"], n_sitters),
        )

        general_ability = self.rng.normal(size=n_sitters)
        can_repeat = sum(lesson.n_questions - lesson.subtopic_only for lesson in track.lessons)
        is_repeated = iter(self.rng.permutation(can_repeat) < track.stored_twice)
        for lesson in track.lessons:
            theta = 0.8 * general_ability + 0.6 * self.rng.normal(size=n_sitters)
            n_unusable = n_sitters - lesson.latest_pool if is_latest else n_sitters // 100
            unusable = self.rng.permutation(n_sitters)[:n_unusable]
            blank, invalid = np.split(unusable, [n_unusable // 3])
            is_valid = ~np.isin(np.arange(n_sitters), invalid)
            self.add("lesson_scores", request_id=requests[is_active], lesson_id=lesson.lesson_id, is_valid=is_valid)
            questions = self.choose_questions(exam_id, lesson, year)
            self.add_questions(exam_id, lesson, questions, requests, theta[person], blank, is_repeated)

        def stray(name: str, lesson_id: str, **flags: bool) -> None:
            question_id = self.list_question(exam_id, lesson_id, f"{exam_id}-{name}", None, 0, **flags)
            wrong = np.ones(n_sitters // 20, dtype=np.int8)
            self.add_responses(requests[: len(wrong)], question_id, wrong * _WRONG, wrong)

        stray("inactive", track.lessons[0].lesson_id, is_active=False)
        stray("deleted", track.lessons[0].lesson_id, is_deleted=True)
        stray("survey", _UNSELECTED.lesson_id)

    def choose_questions(self, exam_id: str, lesson: Lesson, year: int) -> pd.DataFrame:
        """On the cohort's own scale. The last questions repeat the first of the year before."""
        rng, n, age = self.rng, lesson.n_questions, YEARS.index(year)
        contents = [f"{exam_id}-{lesson.lesson_id.partition('-')[2]}-{number + 1:02d}" for number in range(n)]
        slope, difficulty = rng.lognormal(0.15, 0.28, n), rng.normal(rng.normal(0, 0.25), 0.85, n)
        questions = pd.DataFrame({"content_id": contents, "a": slope, "b": difficulty - lesson.easing * age})
        if age and lesson.n_anchors:
            anchors = self.questions[lesson.lesson_id, YEARS[age - 1]].head(lesson.n_anchors).copy()
            anchors.loc[0, "b"] = anchors["b"][0] + lesson.drift * (year == YEARS[-1])
            questions = pd.concat([questions.head(-lesson.n_anchors), anchors], ignore_index=True)
        self.questions[lesson.lesson_id, year] = questions
        own = questions.assign(b=questions["b"] - lesson.growth * age)
        self.tables["true_parameters"].append(own.assign(exam_id=exam_id, cohort_mean=lesson.growth * age))
        return own

    def add_questions(
        self,
        exam_id: str,
        lesson: Lesson,
        questions: pd.DataFrame,
        requests: Any,
        theta: Any,
        blank: Any,
        is_repeated: Iterator[bool],
    ) -> None:
        rng, n = self.rng, lesson.n_questions
        contents, slope, difficulty = (questions[column].to_numpy() for column in questions)

        keys = rng.integers(len(OPTIONS), size=n)
        is_correct = rng.logistic(size=(len(theta), n)) < slope * (theta[:, None] - difficulty)
        options = np.where(is_correct, keys, (keys + rng.integers(1, len(OPTIONS), is_correct.shape)) % len(OPTIONS))
        statuses = np.where(is_correct, _CORRECT, np.where(rng.random(is_correct.shape) < 0.15, _OMITTED, _WRONG))
        statuses[blank] = _OMITTED
        options[statuses == _OMITTED] = -1

        for number, content_id in enumerate(contents):
            main = self.list_question(exam_id, lesson.lesson_id, content_id, number + 1, keys[number])
            is_subtopic_only = number < lesson.subtopic_only
            holders = [] if is_subtopic_only else [main]
            if is_subtopic_only or next(is_repeated):
                subtopic = f"{lesson.lesson_id}/{'topic' if number % 2 else 'chapter'}"
                holders.append(self.list_question(exam_id, subtopic, content_id, number + 1, keys[number]))
            for question_id in holders:
                self.add_responses(requests, question_id, statuses[:, number], options[:, number])

    def list_question(
        self, exam_id: str, lesson_id: str, content_id: str, position: int | None, key: int, **flags: bool
    ) -> int:
        question_id = next(self.question_ids)
        self.add(
            "questions",
            question_id=[question_id],
            exam_id=exam_id,
            lesson_id=lesson_id,
            content_id=content_id,
            position=pd.array([position], dtype="Int64"),
            answer_key=OPTIONS[key],
            **{"is_active": True, "is_deleted": False} | flags,
        )
        return question_id

    def add_responses(self, requests: Any, question_id: int, statuses: Any, options: Any) -> None:
        self.add(
            "responses",
            request_id=requests,
            question_id=question_id,
            answer_status=pd.Categorical.from_codes(statuses, pd.Index(STATUSES)),
            chosen_option=pd.Categorical.from_codes(options, pd.Index(OPTIONS)),
        )
