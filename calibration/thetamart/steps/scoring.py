"""Applies the scoring policy: from a lesson's answers to a matrix of scores."""

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable
from thetamart.irt.matrix import MAX_SCORE, MISSING, Scores
from thetamart.options import FitOptions
from thetamart.settings import Settings, Treatment
from thetamart.warehouse.marts import LessonResponses


def calibration_scores(lesson: LessonResponses, settings: Settings) -> Scores:
    policy, options = settings.scoring, settings.fit_options(lesson.lesson_id)
    return scored(lesson, options, policy.omitted_in_calibration, policy.not_reached_in_calibration)


def person_scores(lesson: LessonResponses, settings: Settings) -> Scores:
    policy, options = settings.scoring, settings.fit_options(lesson.lesson_id)
    return scored(lesson, options, policy.omitted_in_scores, policy.not_reached_in_scores)


def scored(lesson: LessonResponses, options: FitOptions, omitted: Treatment, not_reached: Treatment) -> Scores:
    """In the part-mark models an unanswered question gets its lowest score, so that it adds no category."""
    treatment = {"omitted": omitted, "not_reached": not_reached, "not_presented": "missing"}
    points = np.array([answer.status == "correct" for answer in lesson.answers], dtype=np.int8)
    lowest = np.zeros(len(lesson.content_ids), dtype=np.int8)
    if options.has_part_marks:
        points, lowest = _points(lesson)
    counts_as = np.array([treatment.get(answer.status, "answered") for answer in lesson.answers])
    points[counts_as == "missing"] = MISSING
    scores = points[lesson.cells]
    return np.where((counts_as == "wrong")[lesson.cells], lowest, scores) if lowest.any() else scores


def _points(lesson: LessonResponses) -> tuple[Scores, Scores]:
    """Each answer's whole score, and each item's lowest. Without scores, wrong, partial and correct are ranks."""
    points, lowest = np.zeros(len(lesson.answers), dtype=np.int8), np.zeros(len(lesson.content_ids), dtype=np.int8)
    answers = pd.DataFrame(lesson.answers).astype({"score": float}).query("status in ('correct', 'partial', 'wrong')")
    for column, name in enumerate(lesson.content_ids):
        own = answers[answers["item"] == column]
        statuses, values = own["status"], own["score"]
        if not (values > 0).any():
            values = statuses.map({"wrong": 0, "partial": 1, "correct": 1 + statuses.eq("partial").any()})
        full = lesson.max_scores[column] or values[statuses == "correct"].max()
        values = values.fillna(statuses.map({"wrong": 0, "correct": full}))
        if not (values.between(0, MAX_SCORE) & (values % 1 == 0)).all():
            raise NotEstimable(
                "unusable_scores",
                f"Part marks must be whole numbers up to {MAX_SCORE}, and {name} has others, or answers without "
                "one. Give each score as a number of steps: 0, 1 and 2 in place of 0, 0.5 and 1.",
            )
        points[own.index] = values
        # Only a question whose scores start above zero has a lowest score other than zero.
        lowest[column] = values.min() if name in lesson.part_marked else 0
    return points, lowest
