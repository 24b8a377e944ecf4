"""The two passes: all marks first, and then those that agree with their student's other marks."""

from dataclasses import dataclass

import numpy as np

from thetamart.errors import NotEstimable
from thetamart.irt.matrix import Mask
from thetamart.options import ScalingOptions
from thetamart.scaling.connection import Unscaled, connected_subjects
from thetamart.scaling.marks import Marks
from thetamart.scaling.pairwise import Estimate, estimate
from thetamart.scaling.residuals import Residuals

_FEWEST_LINKED = 20
# Editing leaves about two thirds of the linked students, so it may not be asked to leave them all.
_SHARE_NEEDED_AFTER_EDITING = 1 / 3


@dataclass(frozen=True)
class Pass:
    marks: Marks
    estimate: Estimate
    residuals: Residuals

    @classmethod
    def on(cls, marks: Marks, components: int, errors: bool = True) -> "Pass":
        found = estimate(marks, components, errors)
        return cls(marks, found, Residuals.of(marks, found.subjects))

    def edited(self, cut: float | None) -> Marks:
        return self.marks.only(np.abs(self.residuals.standardised) <= (cut or np.inf))


def needed_students(marks: Marks, options: ScalingOptions) -> int:
    """`min_linked_students`, or in a smaller cohort most of those who have two marks."""
    most = len(np.unique(marks.student[marks.is_linked])) // 2 + 1
    return min(options.min_linked_students, max(most, _FEWEST_LINKED))


def weak_after_editing(edited: Marks, scaled: Marks, needed: int, components: int) -> dict[int, Unscaled]:
    is_kept, reasons = connected_subjects(edited, round(needed * _SHARE_NEEDED_AFTER_EDITING), components)
    reason = Unscaled("weakly_linked", "Too few of its marks agree with the same students' other marks to scale it.")
    return {subject: reason for subject in scaled.positions if subject in reasons or not is_kept[subject]}


def both_passes(marks: Marks, options: ScalingOptions) -> tuple[tuple[Pass, Pass] | None, dict[int, Unscaled]]:
    """A subject that fails a check is taken out and all is done again, so it leaves no trace in the others."""
    needed, unscaled = needed_students(marks, options), dict[int, Unscaled]()
    while (is_in := _not_among(marks, unscaled)).any():
        scaled = marks.only(is_in)
        if reasons := connected_subjects(scaled, needed, options.components)[1]:
            unscaled |= reasons
            continue
        try:
            first = Pass.on(scaled, options.components)
            if options.editing_cut is None:
                return (first, first), unscaled
            edited = first.edited(options.editing_cut)
            if not (reasons := weak_after_editing(edited, scaled, needed, options.components)):
                return (first, Pass.on(edited, options.components)), unscaled
        except NotEstimable as refusal:
            reasons = dict.fromkeys(scaled.positions, Unscaled(refusal.reason, refusal.message))
        unscaled |= reasons
    return None, unscaled


def _not_among(marks: Marks, unscaled: dict[int, Unscaled]) -> Mask:
    return ~np.isin(marks.subject, list(unscaled))
