"""Decides which questions and people can enter a fit, and names the reason for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from thetamart.errors import NotEstimable, some_of
from thetamart.irt.matrix import MAX_PARAMETERS, MISSING, Floats, Indices, Mask, Scores
from thetamart.options import FitOptions


@dataclass(frozen=True)
class Categories:
    """The scores that each item was seen to take. Arrays have a column per item."""

    lowest: Indices
    steps: Floats  # the other scores, counted from the lowest; then zeros
    counts: Floats  # of the lowest and of each step

    @classmethod
    def of(cls, scores: Scores, part_marks: bool) -> "Categories":
        values = range(int(scores.max(initial=1)) + 1)
        counts = np.array([(scores == value).sum(axis=0, dtype=np.int32) for value in values], dtype=float)
        if not part_marks:
            return cls(np.zeros(scores.shape[1], dtype=np.intp), np.ones_like(counts[1:]), counts)
        used = np.argsort(counts == 0, axis=0, kind="stable")[: (counts > 0).sum(axis=0).max(initial=2)]
        counts = np.take_along_axis(counts, used, axis=0)
        return cls(used[0], np.where(counts[1:] > 0, used[1:] - used[0], 0.0), counts)

    def only(self, kept: Mask) -> "Categories":
        return Categories(self.lowest[kept], self.steps[:, kept], self.counts[:, kept])

    @property
    def n(self) -> Indices:
        return np.asarray(self.counts.sum(axis=0), dtype=np.intp)

    @property
    def n_highest(self) -> Indices:
        """People with full marks. If all have one score, that is everyone, unless it is zero."""
        top = (self.steps > 0).sum(axis=0)
        return np.where(top + self.lowest > 0, self.counts[top, np.arange(len(top))], 0).astype(np.intp)


@dataclass(frozen=True)
class Screening:
    """One entry per item."""

    categories: Categories
    reason: NDArray[np.object_]  # why the item has no estimate, or None
    twin: Indices  # the first item with the same or exactly opposite answers; itself if there is none
    twin_sign: Indices  # -1 where the answers are opposite

    @cached_property
    def estimable(self) -> Mask:
        return np.array([reason is None for reason in self.reason], dtype=bool)

    @cached_property
    def fitted(self) -> Mask:
        """Twins enter the fit once. Together they would define the scale, and bend every other item."""
        return self.estimable & np.equal(self.twin, np.arange(len(self.twin)))


def screen_items(scores: Scores, options: FitOptions) -> Screening:
    categories = Categories.of(scores, options.has_part_marks)
    n, n_right = categories.n, categories.n_highest
    reason = np.full(len(n), None, dtype=object)
    reason[n_right == n] = "all_correct"
    reason[n_right == 0] = "none_correct"
    reason[n < options.min_item_responses] = "too_few_responses"

    twin, twin_sign = np.arange(len(n)), np.ones(len(n), dtype=np.intp)
    first_with: dict[bytes, int] = {}
    # Only items with matching counts can be twins, which spares reading most columns.
    counts = n * (len(scores) + 1) + np.minimum(n_right, n - n_right)
    _, group, group_size = np.unique(counts, return_inverse=True, return_counts=True)
    for item in np.flatnonzero(group_size[group] > 1):
        column = scores[:, item]
        opposite = np.where(column == MISSING, column, 1 - column).tobytes()
        if options.model == "2pl" and opposite in first_with:
            twin[item], twin_sign[item] = first_with[opposite], -1
        else:
            twin[item] = first_with.setdefault(column.tobytes(), int(item))
    return Screening(categories, reason, twin, twin_sign)


def require_size(scores: Scores, options: FitOptions, n_steps: int = 1) -> None:
    n_persons, n_items = scores.shape
    if n_items > (most := MAX_PARAMETERS // (1 + n_steps + (options.model == "3pl"))):
        raise NotEstimable(
            "too_many_items",
            f"{n_items:,} questions are more than the {most:,} that one fit can hold. Check that rows "
            "are people and columns are questions, or split the lesson.",
        )
    if n_persons < options.min_persons:
        raise NotEstimable(
            "too_few_persons",
            f"Too few people: {n_persons} have usable responses, and a fit needs {options.min_persons} (min_persons).",
        )
    if n_items < options.min_items:
        raise NotEstimable(
            "too_few_items",
            f"Too few questions: {n_items} can be estimated, and a fit needs {options.min_items} (min_items).",
        )


def require_connected(seen: Mask, names: Sequence[object]) -> None:
    """Refuses booklets that share no question and no person: nothing puts them on one scale."""
    groups = []
    remaining = np.ones(seen.shape[1], dtype=bool)
    while remaining.any():
        members = np.zeros_like(remaining)
        reached = np.arange(len(remaining)) == remaining.argmax()
        while reached.any() and not (members := members | reached).all():
            reached = seen[seen[:, reached].any(axis=1)].any(axis=0) & ~members
        groups.append(np.flatnonzero(members).tolist())
        remaining &= ~members
    if len(groups) > 1:
        listed = some_of((f"[{some_of((names[item] for item in group), 4)}]" for group in groups), 6)
        raise NotEstimable(
            "disconnected",
            f"The booklets are disconnected: {len(groups)} groups of questions share no question and no "
            f"person, so they have no common scale: {listed}. Fit each as its own exam or lesson.",
        )
