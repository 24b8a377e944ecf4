"""Finds the subjects that enough students tie together. One weak tie would bend every other subject."""

from dataclasses import dataclass

import networkx
import numpy as np

from thetamart.errors import some_of
from thetamart.irt.matrix import Mask
from thetamart.scaling.marks import Marks


@dataclass(frozen=True)
class Unscaled:
    status: str
    explanation: str


def connected_subjects(marks: Marks, needed: int, components: int) -> tuple[Mask, dict[int, Unscaled]]:
    """The largest group that no fewer than `needed` students hold together, and why each other subject is out."""
    takes, reasons = marks.takes, dict[int, Unscaled]()
    n_takers, groups, waiting = takes.sum(axis=0), [], [list(marks.positions)]
    while waiting:
        group = waiting.pop()
        if len(group) < 2:
            continue
        own = takes[:, group]
        n_subjects = own.sum(axis=1)
        n_linked = own.T @ (n_subjects > 1)
        if n_linked.min() < needed:
            waiting.append([subject for subject, n in zip(group, n_linked, strict=True) if n >= needed])
            continue
        # Each student weighs 1 in a cut that takes one of their subjects away.
        weights = (own.T @ own.multiply(1 / (n_subjects - 1).clip(1)[:, None])).toarray()
        graph = networkx.from_numpy_array(weights + 1e-9)
        side = np.isin(np.arange(len(group)), networkx.stoer_wagner(graph)[1][0])
        if np.count_nonzero((own @ side) * (own @ ~side)) >= needed:
            groups.append(group)
        else:
            waiting += [np.compress(part, group).tolist() for part in (side, ~side)]

    groups.sort(key=lambda group: (-n_takers[group].sum(), group))
    is_scaled = np.isin(np.arange(len(marks.subjects)), groups[0] if groups else [])
    ties = takes @ is_scaled
    for subject, own_marks in marks.positions.items():
        linked = own_marks[ties[marks.student[own_marks]] > is_scaled[subject]]
        n_distinct, least = len(np.unique(marks.whole[linked])), min(components, marks.max_marks[subject]) + 1
        group = next((group for group in groups[1:] if subject in group), [])
        if is_scaled[subject] and n_distinct < least:
            reasons[subject] = Unscaled(
                "too_few_distinct_marks", f"Its linked students have {n_distinct} distinct marks, and it needs {least}."
            )
        elif group:
            reasons[subject] = Unscaled(
                "disconnected",
                f"Under {needed} students tie the group [{some_of(marks.subjects[group])}] to the scaled subjects, so "
                "the two cannot be ranked together. To scale it on its own, give it a cohort of its own.",
            )
        elif not is_scaled[subject] and len(own_marks) < needed:
            reasons[subject] = Unscaled("too_few_students", f"It has {len(own_marks)} students, and needs {needed}.")
        elif not is_scaled[subject]:
            reasons[subject] = Unscaled(
                "weakly_linked", f"{len(linked)} of its students also take a scaled subject, and it needs {needed}."
            )
    return is_scaled, reasons
