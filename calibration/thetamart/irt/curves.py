"""The item response functions of all five models, evaluated at given abilities.

Both families have the form  log P(x | theta) = x kernel(theta) + constant(x) - log_normaliser(theta).
Parameters are a table with a column per item: the slope, an intercept for each score above the lowest,
and for the 3PL the logit of guessing. Results are (items, abilities), with any further axis first.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Self

import numpy as np

from thetamart.irt.matrix import Floats, Indices, Mask

_LARGEST_LOGIT = 500  # that exp takes without overflow


class Curves(ABC):
    def __init__(self, theta: Floats, table: Floats, steps: Floats) -> None:
        """`steps` holds each item's scores above its lowest. An item with fewer than others has zeros."""
        self.theta, self.table, self.steps, self.slope = theta, table, steps, table[0]

    def of(self, items: Indices) -> Self:
        if len(items) == len(self.slope):
            return self
        return type(self)(self.theta, self.table[:, items], self.steps[:, items])

    def counting_only(self, counted: Mask) -> Self:
        """The other items get a slope of zero, so that they say nothing about ability."""
        return type(self)(self.theta, np.vstack([self.slope * counted, self.table[1:]]), self.steps)

    @cached_property
    def mean(self) -> Floats:
        return self._moment(self.steps[:, :, None])

    @cached_property
    def variance(self) -> Floats:
        return np.maximum(self._moment(self.steps[:, :, None] ** 2) - self.mean**2, 1e-15)

    @property
    def information(self) -> Floats:
        return self.kernel_slope**2 * self.variance

    @property
    def categories(self) -> Floats:
        """P(x) for the lowest score and then for each step."""
        return np.concatenate([np.exp(-self.log_normaliser)[None], self.above_lowest])

    def _moment(self, values: Floats) -> Floats:
        return np.asarray((values * self.above_lowest).sum(axis=0))

    above_lowest: Floats  # P(x) for each step
    log_normaliser: Floats
    kernel_slope: Floats  # the derivative of the kernel by ability

    @property
    @abstractmethod
    def mean_curvature(self) -> Floats:
        """The second derivative of the expected score by ability."""

    @property
    @abstractmethod
    def normaliser_gradient(self) -> Floats:
        """The derivative of log_normaliser by each row of the table."""

    @abstractmethod
    def log_kernel(self, scores: Floats) -> Floats:
        """The sum over items of x kernel(theta): (persons, abilities)."""

    @abstractmethod
    def statistic(self, scores: Floats, posterior: Floats) -> Floats:
        """What `score_terms` needs of the responses, summed over people."""

    @abstractmethod
    def score_terms(self, statistic: Floats, step_counts: Floats) -> tuple[float, Floats]:
        """The sum of constant(x), and the gradient of that and the kernel together."""

    @abstractmethod
    def kernel_gradient_against(self, weights: Floats) -> Floats:
        """Per person, the weighted sum over abilities of the kernel's gradient: (persons, rows, items)."""

    @abstractmethod
    def expected_information(self, counts: Floats) -> Floats:
        """The information in `counts` people of known ability: (items, rows, rows)."""

    def complete_information(self, counts: Floats, statistic: Floats) -> Floats:
        """The same for their actual responses."""
        return self.expected_information(counts)


class PartialCredit(Curves):
    """P(x) ~ exp(a x theta + d_x). With one step this is the 2PL, and with one slope the Rasch family."""

    def __init__(self, theta: Floats, table: Floats, steps: Floats) -> None:
        super().__init__(theta, table, steps)
        logit = (steps * self.slope)[:, :, None] * theta
        logit += np.where(steps > 0, table[1:], -np.inf)[:, :, None]
        peak = logit.max(axis=0, initial=0) if logit.max(initial=0) > _LARGEST_LOGIT else 0.0
        logit -= peak
        odds = np.exp(logit, out=logit)
        total = odds.sum(axis=0) + np.exp(-peak)
        self.above_lowest, self.log_normaliser = np.divide(odds, total, out=odds), peak + np.log(total)
        self.kernel_slope = self.slope[:, None]

    @property
    def mean_curvature(self) -> Floats:
        skew = self._moment(self.steps[:, :, None] ** 3) - 3 * self.mean * self.variance - self.mean**3
        return self.kernel_slope**2 * skew

    @property
    def normaliser_gradient(self) -> Floats:
        return np.concatenate([(self.mean * self.theta)[None], self.above_lowest])

    def log_kernel(self, scores: Floats) -> Floats:
        return np.outer(scores @ self.slope, self.theta)

    def statistic(self, scores: Floats, posterior: Floats) -> Floats:
        return posterior @ self.theta @ scores

    def score_terms(self, statistic: Floats, step_counts: Floats) -> tuple[float, Floats]:
        return float(np.vdot(step_counts, self.table[1:])), np.concatenate([statistic[None], step_counts])

    def kernel_gradient_against(self, weights: Floats) -> Floats:
        return (weights @ self.theta)[:, None, None]  # only the slope's, and the same for every item

    def expected_information(self, counts: Floats) -> Floats:
        expected, n_steps = counts * self.above_lowest, len(self.steps)
        blocks = np.empty((len(self.slope), n_steps + 1, n_steps + 1))
        blocks[:, 0, 0] = (counts * self.variance) @ self.theta**2
        blocks[:, 0, 1:] = blocks[:, 1:, 0] = ((expected * (self.steps[:, :, None] - self.mean)) @ self.theta).T
        blocks[:, 1:, 1:] = np.eye(n_steps) * expected.sum(axis=2).T[:, None] - np.einsum(
            "kjq,ljq->jkl", expected, self.above_lowest
        )
        return blocks


class Guessing(Curves):
    """P(correct) = c + (1 - c) / (1 + exp(-z)), with z = a theta + d and g = logit c.

    Then kernel = log(e^z + e^g + e^(z + g)), and log_normaliser = log(1 + e^z) + log(1 + e^g).
    """

    def __init__(self, theta: Floats, table: Floats, steps: Floats) -> None:
        super().__init__(theta, table, steps)
        known = np.exp(np.clip(np.outer(self.slope, theta) + table[1][:, None], -200, 200))
        guessed = np.exp(table[2][:, None])
        odds = known + guessed + known * guessed
        self._kernel: Floats = np.log(odds)
        self.log_normaliser = np.log1p(odds)
        self.above_lowest = (odds / (1 + odds))[None]
        self._knows, self._guesses = known / (1 + known), guessed / (1 + guessed) + 0 * theta
        self._by_z, self._by_g, self._by_both = 1 - guessed / odds, 1 - known / odds, known * guessed / odds
        self.kernel_slope = self.slope[:, None] * self._by_z

    @property
    def mean_curvature(self) -> Floats:
        bend = self._knows * (1 - self._knows) * (1 - 2 * self._knows) * (1 - self._guesses)
        return np.asarray(self.slope[:, None] ** 2 * bend)

    @property
    def normaliser_gradient(self) -> Floats:
        return np.stack([self._knows * self.theta, self._knows, self._guesses])

    @cached_property
    def _kernel_gradient(self) -> Floats:
        return np.stack([self._by_z * self.theta, self._by_z, self._by_g])

    def log_kernel(self, scores: Floats) -> Floats:
        return scores @ self._kernel

    def statistic(self, scores: Floats, posterior: Floats) -> Floats:
        return scores.T @ posterior

    def score_terms(self, statistic: Floats, step_counts: Floats) -> tuple[float, Floats]:
        return 0.0, np.einsum("mjq,jq->mj", self._kernel_gradient, statistic)

    def kernel_gradient_against(self, weights: Floats) -> Floats:
        return (weights @ self._kernel_gradient.reshape(-1, len(self.theta)).T).reshape(len(weights), 3, -1)

    def expected_information(self, counts: Floats) -> Floats:
        return np.asarray(
            np.einsum("mjq,ljq->jml", counts * self.variance * self._kernel_gradient, self._kernel_gradient)
        )

    def complete_information(self, counts: Floats, statistic: Floats) -> Floats:
        zz = counts * self._knows * (1 - self._knows) - statistic * self._by_z * (1 - self._by_z)
        gg = counts * self._guesses * (1 - self._guesses) - statistic * self._by_g * (1 - self._by_g)
        zg = statistic * (self._by_z * self._by_g - self._by_both)
        theta = self.theta
        rows = [[zz * theta**2, zz * theta, zg * theta], [zz * theta, zz, zg], [zg * theta, zg, gg]]
        return np.asarray(np.sum(rows, axis=3)).transpose(2, 0, 1)
