"""The polytomous Rasch model in principal components: P(x | beta) ~ exp(psi(x) + x beta), for x = 0..m."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from thetamart.irt.matrix import Floats
from thetamart.irt.quadrature import normalise

COMPONENTS = ["delta", "spread", "skewness", "kurtosis"]  # delta, Delta, lambda and zeta
# No ability expects a mark of 0 or m. Such a mark is taken to lie this far inside the range.
INSIDE_THE_ENDS = 0.3


@cache
def basis(max_mark: int) -> Floats:
    """psi = basis @ parameters. With m under 4, the columns from the m-th on are zero."""
    x, m = np.arange(max_mark + 1.0), max_mark
    bow = x * (m - x)
    return np.column_stack([-x, bow / 2, bow * (2 * x - m), bow * (5 * x**2 - 5 * x * m + m**2 + 1)])


@dataclass(frozen=True)
class Subject:
    max_mark: int
    parameters: Floats  # one per component

    @cached_property
    def psi(self) -> Floats:
        return basis(self.max_mark) @ self.parameters

    @property
    def thresholds(self) -> Floats:
        """Where neighbouring marks are equally likely."""
        return -np.diff(self.psi)

    def probabilities(self, beta: ArrayLike) -> Floats:
        """(abilities, marks)"""
        return normalise(np.outer(np.asarray(beta, float), np.arange(self.max_mark + 1)) + self.psi)[0]

    def moments(self, beta: ArrayLike) -> tuple[Floats, Floats]:
        """The expected mark and its variance."""
        probabilities, marks = self.probabilities(beta), np.arange(self.max_mark + 1.0)
        mean = probabilities @ marks
        return mean, np.einsum("ij,ij->i", probabilities, (marks - mean[:, None]) ** 2)

    def ability(self, marks: ArrayLike) -> Floats:
        """Solves E[X | beta] = mark, by Newton's method inside a shrinking bracket."""
        target = np.asarray(marks, float).clip(INSIDE_THE_ENDS, self.max_mark - INSIDE_THE_ENDS)
        thresholds = self.thresholds
        low, high = np.full(len(target), thresholds.min() - 10), np.full(len(target), thresholds.max() + 10)
        beta = np.interp(target, np.arange(self.max_mark) + 0.5, thresholds)
        for _ in range(100):
            mean, variance = self.moments(beta)
            if np.abs(mean - target).max(initial=0) < 1e-9:
                break
            low, high = np.where(mean < target, beta, low), np.where(mean > target, beta, high)
            beta = beta + (target - mean) / variance.clip(1e-12)
            beta = np.where((beta >= low) & (beta <= high), beta, (low + high) / 2)
        return np.asarray(beta)

    def ability_gradient(self, beta: Floats) -> Floats:
        """How the ability that expects a given mark moves with the parameters: -Cov(X, basis) / Var(X)."""
        mean, variance = self.moments(beta)
        deviations = self.probabilities(beta) * (np.arange(self.max_mark + 1) - mean[:, None])
        return np.asarray(-deviations @ basis(self.max_mark) / variance[:, None])


@dataclass(frozen=True)
class Instrument:
    """The Standard Instrument: two components and 100 marks. Its straight part is the common scale."""

    delta: float
    spread: float

    def measurement(self, beta: ArrayLike) -> Floats:
        return 50 + (np.asarray(beta, float) - self.delta) / self.spread

    @property
    def error_sd(self) -> float:
        return float(self.spread**-0.5)

    @property
    def as_subject(self) -> Subject:
        return Subject(100, np.array([self.delta, self.spread, 0, 0]))
