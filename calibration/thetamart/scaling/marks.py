"""A cohort's marks as arrays, and their pairs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from thetamart.irt.matrix import Floats, Indices, Mask

MAX_SUBJECTS = 500


@dataclass(frozen=True)
class Pair:
    """The students who have a mark in two subjects, as positions of those marks."""

    first: int
    second: int
    in_first: Indices
    in_second: Indices


@dataclass(frozen=True)
class Marks:
    """One entry per mark, ordered by student and then by subject."""

    student: Indices
    subject: Indices
    given: Floats
    subjects: pd.Index
    max_marks: Indices  # by subject
    n_students: int

    @cached_property
    def whole(self) -> Indices:
        """Fractional marks are rounded for estimation, halves upwards."""
        return np.floor(self.given + 0.5).astype(np.intp)

    @cached_property
    def is_linked(self) -> Mask:
        """Whether the mark's student has another."""
        return np.asarray(np.bincount(self.student, minlength=self.n_students)[self.student] > 1)

    def only(self, kept: Mask) -> "Marks":
        return replace(self, student=self.student[kept], subject=self.subject[kept], given=self.given[kept])

    def by_student(self, values: ArrayLike) -> Floats:
        return np.asarray(np.bincount(self.student, np.asarray(values), self.n_students), float)

    def by_subject(self, values: ArrayLike) -> Floats:
        return np.asarray(np.bincount(self.subject, np.asarray(values), len(self.subjects)), float)

    @cached_property
    def positions(self) -> dict[int, Indices]:
        """Of the marks of each subject that has any."""
        order = np.argsort(self.subject.astype(np.int16), kind="stable")
        present, starts = np.unique(self.subject[order], return_index=True)
        return dict(zip(present.tolist(), np.split(order, starts[1:]), strict=False))

    @property
    def takes(self) -> Any:
        """A sparse array of ones: (students, subjects)."""
        shape = self.n_students, len(self.subjects)
        return csr_array((np.ones(len(self.student)), (self.student, self.subject)), shape)

    @cached_property
    def pairs(self) -> list[Pair]:
        found: list[Indices] = []
        while len(own := np.flatnonzero(self.student[len(found) + 1 :] == self.student[: -len(found) - 1])):
            found.append(np.array([own, own + len(found) + 1]))
        if not found:
            return []
        first, second = np.hstack(found)
        keys = self.subject[first] * len(self.subjects) + self.subject[second]
        order = np.argsort(keys, kind="stable")
        present, starts = np.unique(keys[order], return_index=True)
        return [
            Pair(key // len(self.subjects), key % len(self.subjects), first[own], second[own])
            for key, own in zip(present.tolist(), np.split(order, starts[1:]), strict=True)
        ]
