"""The two-parameter logistic model, evaluated on a grid."""

from dataclasses import dataclass

import numpy as np

from thetamart.irt.matrix import Floats, Indices
from thetamart.irt.quadrature import Grid


def probability(slope: Floats, intercept: Floats, theta: Floats) -> Floats:
    """P(correct) = 1 / (1 + exp(-(a theta + d))), as (items, abilities)."""
    return 0.5 + 0.5 * np.tanh(0.5 * (np.outer(slope, theta) + intercept[:, None]))


def item_information(slope: Floats, intercept: Floats, theta: Floats) -> Floats:
    """a^2 P (1 - P), as (items, abilities)."""
    correct = probability(slope, intercept, theta)
    return slope[:, None] ** 2 * correct * (1 - correct)


@dataclass(frozen=True)
class Curves:
    """log P(x | theta) = x (a theta + d) - log_normaliser(theta). Tables are (items, nodes)."""

    grid: Grid
    slope: Floats
    correct: Floats
    log_normaliser: Floats

    @classmethod
    def on(cls, grid: Grid, slope: Floats, intercept: Floats) -> "Curves":
        logit = np.outer(slope, grid.nodes) + intercept[:, None]
        log_normaliser = np.maximum(logit, 0) + np.log1p(np.exp(-np.abs(logit)))
        return cls(grid, slope, np.exp(logit - log_normaliser), log_normaliser)

    def of(self, items: Indices) -> "Curves":
        if len(items) == len(self.slope):
            return self
        return Curves(self.grid, self.slope[items], self.correct[items], self.log_normaliser[items])

    def normaliser_gradient(self) -> Floats:
        """The derivative of log_normaliser by each slope, then by each intercept: (2 items, nodes)."""
        return np.vstack([self.correct * self.grid.nodes, self.correct])
