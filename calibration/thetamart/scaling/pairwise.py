"""Estimates subjects by the pairwise conditional likelihood: how each pair of marks splits, given its sum.

Ability cancels from that, so nothing is assumed about who takes which subject. The likelihood needs only each
pair of subjects' counts, so an iteration costs the same for any number of students.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from scipy.linalg import LinAlgError, block_diag, cho_solve, cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.sparse import csr_array

from thetamart.errors import NotEstimable
from thetamart.irt.matrix import Floats
from thetamart.irt.quadrature import normalise
from thetamart.scaling.marks import Marks, Pair
from thetamart.scaling.model import Subject, basis

_MOST_STEPS = 60
# On the gain that a Newton step promises, which is half its squared length in standard errors.
_TOLERANCE = 1e-9
# Neighbouring thresholds lie at least this far apart, divided by the square of the maximum mark.
_LEAST_GAP = 0.1


@dataclass(frozen=True)
class Estimate:
    """By subject number. The deltas sum to zero."""

    subjects: dict[int, Subject]
    covariances: dict[int, Floats]  # of each subject's four parameters; empty if errors were not asked for
    constrained: set[int]  # the subjects whose thresholds had to be held in order
    log_likelihood: float
    iterations: int


def estimate(marks: Marks, components: int = 4, errors: bool = True) -> Estimate:
    """Newton's method. The likelihood is concave and the order of thresholds is linear, so there is one maximum."""
    likelihood = _Likelihood(marks, components)
    parameters = likelihood.start()
    value, gradient, information = likelihood.at(parameters)
    try:
        for iteration in range(1, _MOST_STEPS + 1):
            factor = cholesky(information, lower=True)
            step, binding = likelihood.ordered_step(parameters, gradient, factor)
            if gradient @ step < _TOLERANCE:
                return likelihood.result(parameters + step, factor if errors else None, binding, value, iteration)
            while (trial := likelihood.at(parameters + step))[0] < value - 1e-11 * abs(value):
                step /= 2
            parameters, (value, gradient, information) = parameters + step, trial
    except LinAlgError:
        pass
    raise NotEstimable(
        "not_converged",
        "The marks do not determine the subjects' parameters. Check for two subjects with the same marks, or "
        "lower scaling.components.",
    )


class _Likelihood:
    """Its parameters are those of the model, each times the size of its column of the basis."""

    def __init__(self, marks: Marks, components: int) -> None:
        self.marks = marks
        self.bases, self.sizes, self.slices = {}, {}, {}
        self.n_parameters = 0
        for subject in marks.positions:
            columns = basis(int(marks.max_marks[subject]))[:, : min(components, marks.max_marks[subject])]
            self.sizes[subject] = np.abs(columns).max(axis=0)
            self.bases[subject] = columns / self.sizes[subject]
            self.slices[subject] = slice(self.n_parameters, self.n_parameters + columns.shape[1])
            self.n_parameters += columns.shape[1]

        self.observed = np.zeros(self.n_parameters)
        n_others = np.bincount(marks.student)[marks.student] - 1.0
        for subject, own in marks.positions.items():
            counts = np.bincount(marks.whole[own], n_others[own], len(self.bases[subject]))
            self.observed[self.slices[subject]] = counts @ self.bases[subject]
        self.totals = [
            np.bincount(self._sums(pair), minlength=self._n_sums(pair)).astype(float) for pair in marks.pairs
        ]

        self.delta_sum = np.zeros(self.n_parameters)
        self.delta_sum[[own.start for own in self.slices.values()]] = [1 / size[0] for size in self.sizes.values()]
        self.delta_sum /= np.linalg.norm(self.delta_sum)
        # Rows give the gaps between neighbouring thresholds, in units of the least gap.
        gaps = [-np.diff(own, 2, axis=0) * (len(own) - 1) ** 2 / _LEAST_GAP for own in self.bases.values()]
        self.gaps = block_diag(*gaps)
        self.gap_subjects = np.repeat(list(self.bases), [len(own) for own in gaps])

    def _sums(self, pair: Pair) -> np.ndarray:
        return np.asarray(self.marks.whole[pair.in_first] + self.marks.whole[pair.in_second])

    def _n_sums(self, pair: Pair) -> int:
        return len(self.bases[pair.first]) + len(self.bases[pair.second]) - 1

    def start(self) -> Floats:
        """As if errors were normal, with the variance of standardised marks within students."""
        marks, linked = self.marks, self.marks.is_linked
        n = marks.by_subject(linked).clip(1)
        mean = marks.by_subject(marks.whole * linked) / n
        deviation = (marks.whole - mean[marks.subject]) * linked
        sd = np.sqrt(marks.by_subject(deviation**2) / n).clip(0.1)
        z, count = deviation / sd[marks.subject], np.bincount(marks.student)[marks.student]
        error = np.sum((z - marks.by_student(z)[marks.student] / count) ** 2) / np.sum(1 - 1 / count)
        parameters = np.zeros(self.n_parameters)
        for subject, own in self.slices.items():
            m = marks.max_marks[subject]
            spread = max(1 / (max(error, 0.02) * sd[subject] * sd[list(self.slices)].mean()), 2 * _LEAST_GAP / m**2)
            parameters[own][:2] = np.array([spread * (m / 2 - mean[subject]), spread])[:m] * self.sizes[subject][:2]
        # Rounded, because these sums depend on the order of students in their last digits, and the counts do not.
        return parameters.round(2)

    def _splits(self, pair: Pair, psi: dict[int, Floats]) -> tuple[Floats, Floats, Floats, Floats]:
        """By sum: P(first mark), log of the normaliser, and the expected basis of each subject."""
        n_first, n_second = len(psi[pair.first]), len(psi[pair.second])
        padded = np.full(n_second + 2 * (n_first - 1), -1e300)
        padded[n_first - 1 : n_first - 1 + n_second] = psi[pair.second][::-1]
        split, log_normaliser = normalise(sliding_window_view(padded, n_first)[::-1] + psi[pair.first])
        by_second = np.zeros((len(split), n_second))
        _by_marks(by_second)[...] = _by_marks(split).T
        return split, log_normaliser, split @ self.bases[pair.first], by_second @ self.bases[pair.second]

    def _psi(self, parameters: Floats) -> dict[int, Floats]:
        return {subject: self.bases[subject] @ parameters[own] for subject, own in self.slices.items()}

    def at(self, parameters: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood, its gradient and the information, with a penalty on the sum of the deltas."""
        psi, value, gradient = self._psi(parameters), float(self.observed @ parameters), self.observed.copy()
        information = np.zeros((self.n_parameters,) * 2)
        expected_marks = {subject: np.zeros(len(own)) for subject, own in self.bases.items()}
        for pair, totals in zip(self.marks.pairs, self.totals, strict=True):
            split, log_normaliser, first, second = self._splits(pair, psi)
            value -= float(totals @ log_normaliser)
            split *= totals[:, None]
            table, i, j = np.ascontiguousarray(_by_marks(split)), self.slices[pair.first], self.slices[pair.second]
            expected_marks[pair.first] += table.sum(axis=0)
            expected_marks[pair.second] += table.sum(axis=1)
            information[i, i] -= (first.T * totals) @ first
            information[j, j] -= (second.T * totals) @ second
            information[j, i] = self.bases[pair.second].T @ table @ self.bases[pair.first] - (second.T * totals) @ first
            information[i, j] = information[j, i].T
        for subject, own in self.slices.items():
            gradient[own] -= expected_marks[subject] @ self.bases[subject]
            information[own, own] += (self.bases[subject].T * expected_marks[subject]) @ self.bases[subject]
        # The likelihood is flat along a shift of all deltas, so the penalty only picks a point on that line.
        excess = float(self.delta_sum @ parameters)
        return (
            value - excess**2 / 2,
            gradient - excess * self.delta_sum,
            information + np.outer(self.delta_sum, self.delta_sum),
        )

    def ordered_step(self, parameters: Floats, gradient: Floats, factor: Floats) -> tuple[Floats, set[int]]:
        """Newton's step, or the best one that keeps every threshold in order. That comes from its dual problem."""
        step = cho_solve((factor, True), gradient)
        slack = self.gaps @ (parameters + step) - 1
        if slack.min(initial=0) >= 0:
            return step, set()
        rows, pushes = np.zeros(len(slack), dtype=bool), np.zeros(len(slack))
        correction = np.zeros_like(step)
        while (is_new := (slack + self.gaps @ correction < -1e-6) & ~rows).any():
            rows |= np.isin(self.gap_subjects, self.gap_subjects[is_new])
            # Lawson and Hanson's least-distance programming: the shortest z with whitened' z >= -slack.
            whitened = solve_triangular(factor, self.gaps[rows].T, lower=True)
            system = np.vstack([whitened, -slack[rows]]) / np.linalg.norm(whitened, axis=0)
            size, target = system[-1].max(), np.r_[np.zeros(len(step)), 1]
            system[-1] /= size
            pushes[rows] = nnls(system, target, maxiter=50 * len(target))[0]
            residual = system @ pushes[rows] - target
            correction = solve_triangular(factor.T, -size * residual[:-1] / residual[-1])
        return step + correction, set(self.gap_subjects[pushes > 0].tolist())

    def result(
        self, parameters: Floats, factor: Floats | None, binding: set[int], value: float, iterations: int
    ) -> Estimate:
        subjects, covariances = {}, {}
        covariance = None if factor is None else self._sandwich(parameters, factor)
        for subject, own in self.slices.items():
            size, lacking = self.sizes[subject], (0, 4 - len(self.sizes[subject]))
            subjects[subject] = Subject(int(self.marks.max_marks[subject]), np.pad(parameters[own] / size, lacking))
            if covariance is not None:
                covariances[subject] = np.pad(covariance[own, own] / np.outer(size, size), lacking)
        return Estimate(subjects, covariances, binding, value, iterations)

    def _sandwich(self, parameters: Floats, factor: Floats) -> Floats:
        """A student is in several pairs, so the gradient's variance is summed by student."""
        marks, psi = self.marks, self._psi(parameters)
        scores = np.zeros((len(marks.student), 4))
        for pair in marks.pairs:
            sums, (_, _, *expected) = self._sums(pair), self._splits(pair, psi)
            for subject, own, mean in zip(
                (pair.first, pair.second), (pair.in_first, pair.in_second), expected, strict=True
            ):
                scores[own, : mean.shape[1]] += self.bases[subject][marks.whole[own]] - mean[sums]
        starts = np.zeros(len(marks.subjects), dtype=np.intp)
        starts[list(self.slices)] = [own.start for own in self.slices.values()]
        columns = (starts[marks.subject][:, None] + np.arange(4)).clip(max=self.n_parameters - 1)
        by_student = csr_array(
            (scores.ravel(), (marks.student.repeat(4), columns.ravel())), (marks.n_students, self.n_parameters)
        )
        inverse = cho_solve((factor, True), np.eye(self.n_parameters))
        return np.asarray(inverse @ (by_student.T @ by_student).toarray() @ inverse)


def _by_marks(by_sum: Floats) -> Floats:
    """A view of a (sum, mark) table as (other mark, mark)."""
    n_sums, n_marks = by_sum.shape
    down, across = by_sum.strides
    return as_strided(by_sum, (n_sums - n_marks + 1, n_marks), (down, down + across))
