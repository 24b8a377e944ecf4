"""The E-step, for blocks of people.

Among people who saw the same items, the posterior of ability depends on a person only through the
weighted score s = sum(a_j x_j). A large booklet is therefore tabulated on a few hundred values of s.
Everyone else has a posterior of their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from thetamart.irt.curves import Curves
from thetamart.irt.matrix import MISSING, Floats, Indices, Scores, row_patterns
from thetamart.irt.quadrature import normalise

SMALLEST_BOOKLET = 100
FEWEST_TABLE_POINTS = 192
WIDEST_TABLE_STEP = 0.2
PERSONS_PER_CHUNK = 2048


@dataclass(frozen=True)
class Expectation:
    """Sums over a block's people. The log-likelihood leaves out the sum of x d, which needs no grid."""

    log_likelihood: float
    counts: Floats  # expected people at each node: (items, nodes), or (nodes,) if all saw all
    correct_ability: Floats  # the sum of x E[theta], per item


class TabulatedBlock:
    """People who all saw the same items, and who outnumber the points of the table."""

    def __init__(self, scores: Scores, items: Indices) -> None:
        self.items = items
        self.scores = scores.astype(np.float64)

    def expect(self, curves: Curves) -> Expectation:
        table = _ScoreTable(self.scores @ curves.slope, curves)
        mean = table.posterior @ curves.grid.nodes
        return Expectation(
            float(table.people @ table.log_marginal),
            table.people @ table.posterior,
            table.interpolate(mean) @ self.scores,
        )

    def missing_information(self, curves: Curves) -> Floats:
        """The sum over people of Cov(gradient | x), where gradient = (theta x, 0) - f(theta)."""
        table = _ScoreTable(self.scores @ curves.slope, curves)
        posterior, nodes, f = table.posterior, curves.grid.nodes, curves.normaliser_gradient()
        deviation = nodes - (posterior @ nodes)[:, None]
        weighted_deviation = posterior * deviation
        node_covariance = np.diag(table.people @ posterior) - (posterior.T * table.people) @ posterior
        missing: Floats = f @ node_covariance @ f.T

        n_items = len(self.items)
        cross = np.asarray(table.weights() @ self.scores).T @ weighted_deviation @ f.T
        missing[:n_items] -= cross
        missing[:, :n_items] -= cross.T
        sd = np.sqrt(np.abs(table.interpolate((weighted_deviation * deviation).sum(axis=1))))
        for rows in _chunks(len(sd)):
            scaled = self.scores[rows] * sd[rows, None]
            missing[:n_items, :n_items] += scaled.T @ scaled
        return missing


class _ScoreTable:
    """Posteriors at equally spaced weighted scores. A person is a parabola through the nearest three."""

    def __init__(self, weighted_score: Floats, curves: Curves) -> None:
        low = weighted_score.min()
        span = max(weighted_score.max() - low, 1e-6)
        steps = max(FEWEST_TABLE_POINTS, int(span / WIDEST_TABLE_STEP))
        points = low + span / steps * np.arange(-1, steps + 2)
        log_joint = np.outer(points, curves.grid.nodes)
        log_joint += curves.grid.log_weights - curves.log_normaliser.sum(axis=0)
        self.posterior, self.log_marginal = normalise(log_joint)

        position = (weighted_score - low) * (steps / span)
        nearest = np.rint(position)
        self.offset = position - nearest
        self.first = nearest.astype(np.intp)  # the first of a person's three points
        count, linear, square = (
            np.bincount(self.first, weights, steps + 1) for weights in (None, self.offset, self.offset**2)
        )
        self.people = np.zeros(len(points))
        self.people[:-2] += (square - linear) / 2
        self.people[1:-1] += count - square
        self.people[2:] += (square + linear) / 2

    def interpolate(self, values: Floats) -> Floats:
        """Values at the points of the table become values for each person."""
        before, centre, after = values[:-2], values[1:-1], values[2:]
        result: Floats = ((after + before) / 2 - centre).take(self.first)
        result *= self.offset
        result += ((after - before) / 2).take(self.first)
        result *= self.offset
        result += centre.take(self.first)
        return result

    def weights(self) -> "csc_array[np.float64]":
        """The same interpolation as a matrix: (points, persons)."""
        offset, square, n = self.offset, self.offset**2, len(self.offset)
        values = np.column_stack([(square - offset) / 2, 1 - square, (square + offset) / 2])
        rows = self.first[:, None] + np.arange(3)
        return csc_array((values.ravel(), rows.ravel(), np.arange(0, 3 * n + 1, 3)), (len(self.people), n))


class PersonBlock:
    """People with any pattern of missing responses, each with their own posterior."""

    def __init__(self, scores: Scores, items: Indices) -> None:
        self.items = items
        self.right = scores == 1
        self.seen = scores != MISSING if (scores == MISSING).any() else None

    def posteriors(self, curves: Curves) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
        """Chunks of (right, seen, posterior, log marginal). `seen` has one row if all saw all."""
        for rows in _chunks(len(self.right)):
            right = self.right[rows].astype(np.float64)
            seen = np.ones((1, len(self.items))) if self.seen is None else self.seen[rows].astype(np.float64)
            log_joint = np.outer(right @ curves.slope, curves.grid.nodes)
            log_joint += curves.grid.log_weights - seen @ curves.log_normaliser
            yield right, seen, *normalise(log_joint)

    def expect(self, curves: Curves) -> Expectation:
        log_likelihood, counts, correct_ability = (
            0.0,
            np.zeros_like(curves.correct),
            np.zeros(len(self.items)),
        )
        for right, seen, posterior, log_marginal in self.posteriors(curves):
            log_likelihood += log_marginal.sum()
            counts += posterior.sum(axis=0) if self.seen is None else seen.T @ posterior
            correct_ability += posterior @ curves.grid.nodes @ right
        return Expectation(log_likelihood, counts, correct_ability)

    def missing_information(self, curves: Curves) -> Floats:
        """The sum over people of Cov(gradient | x), where gradient = (theta x, 0) - seen f(theta).

        Cov(u, v) = sum_k E[u p_k] E[v p_k] over the orthonormal polynomials p_k of a person's posterior.
        The gradient is smooth, so a few terms stand in for a sum over every node.
        """
        nodes, f, n_items = curves.grid.nodes, curves.normaliser_gradient(), len(self.items)
        missing = np.zeros((2 * n_items, 2 * n_items))
        for right, seen, posterior, _ in self.posteriors(curves):
            both = np.hstack([seen, seen])
            explained = np.zeros(2 * n_items)
            for weighted_polynomial in _orthonormal_polynomials(posterior, nodes):
                term = weighted_polynomial @ f.T
                term *= both
                term[:, :n_items] -= right * (weighted_polynomial @ nodes)[:, None]
                product = term.T @ term
                missing += product
                explained += product.diagonal()
                if (product.diagonal() <= 1e-4 * explained).all():
                    break
        return missing


def _orthonormal_polynomials(posterior: Floats, nodes: Floats, most: int = 12) -> Iterator[Floats]:
    """posterior * p_k for k = 1, 2, ..., by the three-term recurrence, for every row at once."""
    previous, current = np.zeros_like(posterior), np.ones_like(posterior)
    weighted, norm = posterior, np.zeros((len(posterior), 1))
    for _ in range(most):
        following = (nodes - ((weighted * current) @ nodes)[:, None]) * current - norm * previous
        weighted = posterior * following
        norm = np.sqrt(np.einsum("ij,ij->i", weighted, following))[:, None]
        following /= norm
        weighted /= norm
        previous, current = current, following
        yield weighted


def _chunks(n_persons: int) -> Iterator[slice]:
    return (slice(start, start + PERSONS_PER_CHUNK) for start in range(0, n_persons, PERSONS_PER_CHUNK))


def split_into_blocks(scores: Scores) -> list[TabulatedBlock | PersonBlock]:
    """A block for each booklet, and one for the people whose set of items is rare."""
    if scores.min() != MISSING:
        return [_booklet(scores, np.arange(scores.shape[1]))]
    seen = scores != MISSING
    _, booklet, sizes = np.unique(row_patterns(seen), return_inverse=True, return_counts=True)
    blocks = []
    for number in np.flatnonzero(sizes >= SMALLEST_BOOKLET):
        rows = np.flatnonzero(booklet == number)
        items = np.flatnonzero(seen[rows[0]])
        blocks.append(_booklet(scores[rows][:, items], items))
    rare = sizes[booklet] < SMALLEST_BOOKLET
    if rare.any():
        items = np.flatnonzero(seen[rare].any(axis=0))
        blocks.append(PersonBlock(scores[rare][:, items], items))
    return blocks


def _booklet(scores: Scores, items: Indices) -> TabulatedBlock | PersonBlock:
    table_pays = len(scores) > max(FEWEST_TABLE_POINTS, len(items) / WIDEST_TABLE_STEP)
    return TabulatedBlock(scores, items) if table_pays else PersonBlock(scores, items)
