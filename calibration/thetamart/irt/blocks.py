"""The E-step, for blocks of people.

Without guessing, and among people who saw the same items, the posterior of ability depends on a person
only through the weighted score s = sum(a_j x_j). A large booklet is therefore tabulated on a few hundred
values of s. Everyone else has a posterior of their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from thetamart.irt.curves import Curves
from thetamart.irt.matrix import MISSING, Floats, Indices, Scores, row_patterns
from thetamart.irt.quadrature import Grid, normalise

SMALLEST_BOOKLET = 100
FEWEST_TABLE_POINTS = 192
WIDEST_TABLE_STEP = 0.2
PERSONS_PER_CHUNK = 2048


@dataclass(frozen=True)
class Expectation:
    """Sums over a block's people. The log-likelihood leaves out constant(x), which needs no grid."""

    log_likelihood: float
    counts: Floats  # expected people at each node: (items, nodes), or (nodes,) if all saw all
    statistic: Floats  # as Curves.statistic gives it


@dataclass(frozen=True)
class Tally:
    """People gathered at points that each have one posterior. The sums are (points, items)."""

    items: Indices
    posterior: Floats  # (points, nodes)
    seen: Floats
    total: Floats  # of the scores
    squares: Floats


class TabulatedBlock:
    """People who all saw the same items, and who outnumber the points of the table."""

    def __init__(self, scores: Scores, items: Indices) -> None:
        self.items = items
        self.scores = scores.astype(np.float64)

    def expect(self, curves: Curves, grid: Grid) -> Expectation:
        table = _ScoreTable(self.scores @ curves.slope, curves, grid)
        mean = table.posterior @ grid.nodes
        return Expectation(
            float(table.people @ table.log_marginal),
            table.people @ table.posterior,
            table.interpolate(mean) @ self.scores,
        )

    def tallies(self, curves: Curves, grid: Grid) -> Iterator[Tally]:
        table = _ScoreTable(self.scores @ curves.slope, curves, grid)
        weights = table.weights()
        total = np.asarray(weights @ self.scores)
        squares = total if curves.steps.max() == 1 else np.asarray(weights @ self.scores**2)
        yield Tally(self.items, table.posterior, np.broadcast_to(table.people[:, None], total.shape), total, squares)

    def missing_information(self, curves: Curves, grid: Grid) -> Floats:
        """The sum over people of Cov(gradient | x), where gradient = (theta x, 0) - f(theta)."""
        table = _ScoreTable(self.scores @ curves.slope, curves, grid)
        posterior, nodes, f = table.posterior, grid.nodes, curves.normaliser_gradient.reshape(-1, len(grid.nodes))
        deviation = nodes - (posterior @ nodes)[:, None]
        weighted_deviation = posterior * deviation
        node_covariance = np.diag(table.people @ posterior) - (posterior.T * table.people) @ posterior
        missing: Floats = f @ node_covariance @ f.T

        n_items = len(self.items)
        cross = np.asarray(table.weights() @ self.scores).T @ weighted_deviation @ f.T
        missing[:n_items] -= cross
        missing[:, :n_items] -= cross.T
        sd = np.sqrt(np.abs(table.interpolate((weighted_deviation * deviation).sum(axis=1))))
        for rows in chunks(len(sd)):
            scaled = self.scores[rows] * sd[rows, None]
            missing[:n_items, :n_items] += scaled.T @ scaled
        return missing


class _ScoreTable:
    """Posteriors at equally spaced weighted scores. A person is a parabola through the nearest three."""

    def __init__(self, weighted_score: Floats, curves: Curves, grid: Grid) -> None:
        low = weighted_score.min()
        span = max(weighted_score.max() - low, 1e-6)
        steps = max(FEWEST_TABLE_POINTS, int(span / WIDEST_TABLE_STEP))
        points = low + span / steps * np.arange(-1, steps + 2)
        log_joint = np.outer(points, grid.nodes)
        log_joint += grid.log_weights - curves.log_normaliser.sum(axis=0)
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
        self.scores = scores.clip(0)
        self.seen = scores != MISSING if (scores == MISSING).any() else None

    def posteriors(self, curves: Curves, grid: Grid) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
        """Chunks of (scores, seen, posterior, log marginal). `seen` has one row if all saw all."""
        for rows in chunks(len(self.scores)):
            scores = self.scores[rows].astype(np.float64)
            seen = np.ones((1, len(self.items))) if self.seen is None else self.seen[rows].astype(np.float64)
            log_joint = curves.log_kernel(scores)
            log_joint += grid.log_weights - seen @ curves.log_normaliser
            yield scores, seen, *normalise(log_joint)

    def expect(self, curves: Curves, grid: Grid) -> Expectation:
        log_likelihood, counts, statistic = 0.0, np.zeros_like(curves.log_normaliser), np.zeros(1)
        for scores, seen, posterior, log_marginal in self.posteriors(curves, grid):
            log_likelihood += log_marginal.sum()
            counts += posterior.sum(axis=0) if self.seen is None else seen.T @ posterior
            statistic = statistic + curves.statistic(scores, posterior)
        return Expectation(log_likelihood, counts, statistic)

    def tallies(self, curves: Curves, grid: Grid) -> Iterator[Tally]:
        for scores, seen, posterior, _ in self.posteriors(curves, grid):
            yield Tally(self.items, posterior, np.broadcast_to(seen, scores.shape), scores, scores**2)

    def missing_information(self, curves: Curves, grid: Grid) -> Floats:
        """The sum over people of Cov(gradient | x), where gradient = x kernel'(theta) - seen f(theta).

        Cov(u, v) = sum_k E[u p_k] E[v p_k] over the orthonormal polynomials p_k of a person's posterior.
        The gradient is smooth, so a few terms stand in for a sum over every node.
        """
        f = curves.normaliser_gradient.reshape(-1, len(grid.nodes))
        missing = np.zeros((len(f), len(f)))
        for scores, seen, posterior, _ in self.posteriors(curves, grid):
            explained = np.zeros(len(f))
            for weighted_polynomial in _orthonormal_polynomials(posterior, grid.nodes):
                term = weighted_polynomial @ f.T
                by_row = term.reshape(len(scores), -1, len(self.items))
                by_row *= seen[:, None]
                kernel = curves.kernel_gradient_against(weighted_polynomial)
                by_row[:, : kernel.shape[1]] -= scores[:, None] * kernel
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


def chunks(n_persons: int) -> Iterator[slice]:
    return (slice(start, start + PERSONS_PER_CHUNK) for start in range(0, n_persons, PERSONS_PER_CHUNK))


def find_booklets(scores: Scores) -> tuple[list[tuple[Indices, Indices]], Indices]:
    """The rows and items of each large group of people who saw the same items, and the other rows."""
    if scores.min() != MISSING:
        return [(np.arange(len(scores)), np.arange(scores.shape[1]))], np.arange(0)
    seen = scores != MISSING
    _, booklet, sizes = np.unique(row_patterns(seen), return_inverse=True, return_counts=True)
    groups = [np.flatnonzero(booklet == number) for number in np.flatnonzero(sizes >= SMALLEST_BOOKLET)]
    return [(rows, np.flatnonzero(seen[rows[0]])) for rows in groups], np.flatnonzero(sizes[booklet] < SMALLEST_BOOKLET)


def split_into_blocks(scores: Scores, can_tabulate: bool) -> list[TabulatedBlock | PersonBlock]:
    """A block for each booklet, and one for the people whose set of items is rare."""
    booklets, rare = find_booklets(scores)
    blocks: list[TabulatedBlock | PersonBlock] = []
    for rows, items in booklets:
        table_pays = can_tabulate and len(rows) > max(FEWEST_TABLE_POINTS, len(items) / WIDEST_TABLE_STEP)
        own = scores if (len(rows), len(items)) == scores.shape else scores[rows].take(items, axis=1)
        blocks.append(TabulatedBlock(own, items) if table_pays else PersonBlock(own, items))
    if len(rare):
        items = np.flatnonzero((scores[rare] != MISSING).any(axis=0))
        blocks.append(PersonBlock(scores[rare].take(items, axis=1), items))
    return blocks
