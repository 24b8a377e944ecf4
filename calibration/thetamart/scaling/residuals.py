"""Each student's ability from their total, and how their marks lie around what it expects."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from thetamart.irt.matrix import Floats
from thetamart.scaling.marks import Marks
from thetamart.scaling.model import INSIDE_THE_ENDS, Subject

_HALVINGS = 11
N_INTERVALS = 10


@dataclass(frozen=True)
class Residuals:
    """One entry per mark."""

    marks: Marks
    ability: Floats  # of the mark's student
    expected: Floats
    variance: Floats

    @classmethod
    def of(cls, marks: Marks, subjects: dict[int, Subject]) -> "Residuals":
        """Solves sum E[X | beta] = total for all students at once, by bisection in a table of every subject's curve."""
        thresholds = np.concatenate([subject.thresholds for subject in subjects.values()])
        centre, width = np.median(thresholds), np.subtract(*np.percentile(thresholds, [75, 25])) + 0.01
        ends = np.arcsinh((np.array([thresholds.min() - 8, thresholds.max() + 8]) - centre) / width)
        grid = centre + width * np.sinh(np.linspace(ends[0], ends[1], 2**_HALVINGS + 1))
        means, variances = np.zeros((2, len(marks.subjects), len(grid)))
        for number, subject in subjects.items():
            means[number], variances[number] = subject.moments(grid)

        row, most = marks.subject * len(grid), marks.by_student(marks.max_marks[marks.subject].astype(float))
        total = np.minimum(marks.by_student(marks.whole.astype(float)).clip(INSIDE_THE_ENDS), most - INSIDE_THE_ENDS)
        below = np.zeros(marks.n_students, dtype=np.intp)
        for step in 2 ** np.arange(_HALVINGS)[::-1]:
            below += step * (marks.by_student(means.take(row + (below + step)[marks.student])) <= total)
        point = below[marks.student]
        low, high = means.take(row + point), means.take(row + point + 1)
        share = ((total - marks.by_student(low)) / marks.by_student(high - low).clip(1e-12))[marks.student]
        return cls(
            marks,
            ability=grid[point] + share * (grid[point + 1] - grid[point]),
            expected=low + share * (high - low),
            variance=(1 - share) * variances.take(row + point) + share * variances.take(row + point + 1),
        )

    @property
    def standardised(self) -> Floats:
        return np.asarray((self.marks.whole - self.expected) / np.sqrt(self.variance))

    @property
    def dispersions(self) -> Floats:
        """By subject: its squared residuals against what the model expects, once ability has taken its share."""
        marks = self.marks
        left = self.variance * (1 - self.variance / marks.by_student(self.variance)[marks.student])
        squares = marks.by_subject((marks.whole - self.expected) ** 2 * marks.is_linked)
        return np.asarray(squares / marks.by_subject(left).clip(1e-9))

    @property
    def reliability(self) -> float:
        """(var(beta) - mean(se^2)) / var(beta), over the students who have two marks or more."""
        marks = self.marks
        first = (np.diff(marks.student, prepend=-1) > 0) & marks.is_linked
        error = 1 / marks.by_student(self.variance)[marks.student[first]]
        return float(1 - error.mean() / self.ability[first].var())

    def class_intervals(self) -> pd.DataFrame:
        """Per subject, its linked students in ten groups of equal size by ability. Equal abilities stay together."""
        frames: dict[str, pd.DataFrame] = {}
        for subject, own in self.marks.positions.items():
            own = own[self.marks.is_linked[own]]
            ability = self.ability[own]
            interval = np.searchsorted(np.quantile(ability, np.arange(1, N_INTERVALS) / N_INTERVALS), ability)
            n = np.bincount(interval)
            beta, observed, expected, variance = (
                np.bincount(interval, values[own])[n > 0]
                for values in (self.ability, self.marks.whole, self.expected, self.variance)
            )
            n = n[n > 0]
            frames[self.marks.subjects[subject]] = pd.DataFrame({
                "class_interval": np.arange(1, len(n) + 1),
                "n": n,
                "beta": beta / n,
                "observed": observed / n,
                "expected": expected / n,
                "chi2": (observed - expected) ** 2 / variance,
            })  # fmt: skip
        return pd.concat(frames, names=["subject", None]).reset_index("subject").reset_index(drop=True)
