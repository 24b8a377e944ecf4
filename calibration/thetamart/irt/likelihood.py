"""The marginal log-posterior of a 2PL, with its derivatives.

Parameters are one vector: every slope, then every intercept.
"""

from dataclasses import dataclass

import numpy as np

from thetamart.irt.blocks import split_into_blocks
from thetamart.irt.curves import Curves, item_information
from thetamart.irt.matrix import Floats, Scores, count_responses
from thetamart.irt.quadrature import Grid, sufficient_spacing
from thetamart.options import Prior

# Without a prior, a question that the others predict perfectly has no finite slope. Beyond this
# size a penalty stops it, so the question can be labelled and the rest of the lesson still fits.
SLOPE_LIMIT = 10.0
_LIMIT_PRECISION = 4.0


@dataclass(frozen=True)
class Point:
    """The objective at one value of the parameters."""

    parameters: Floats
    log_likelihood: float
    objective: float
    gradient: Floats
    curves: Curves
    # The information if abilities were known: a 2 x 2 block per item, prior included.
    slope_slope: Floats
    slope_intercept: Floats
    intercept_intercept: Floats
    n_persons: int

    def em_step(self, gradient: Floats) -> Floats:
        """The step that parameter-expanded EM takes for a gradient.

        It is a Newton step for each item alone, plus a shift and a stretch of the whole scale: the two
        directions in which plain EM crawls. Both come from the gradient, so the step is zero at the true
        maximum, whatever the prior or the grid.
        """
        slope = self.curves.slope
        by_slope, by_intercept = gradient[: len(slope)], gradient[len(slope) :]
        determinant = self.slope_slope * self.intercept_intercept - self.slope_intercept**2
        stretch = slope @ by_slope / (2 * self.n_persons)
        shift = slope @ by_intercept / self.n_persons
        return np.concatenate([
            (self.intercept_intercept * by_slope - self.slope_intercept * by_intercept) / determinant
            + stretch * slope,
            (self.slope_slope * by_intercept - self.slope_intercept * by_slope) / determinant + shift * slope,
        ])  # fmt: skip


class Likelihood:
    def __init__(self, scores: Scores, prior: Prior | None) -> None:
        self.n_persons, self.n_items = scores.shape
        self.blocks = split_into_blocks(scores)
        self.n_seen, self.n_right = count_responses(scores)
        means = [prior.slope_mean, prior.intercept_mean] if prior else [0.0, 0.0]
        precisions = [prior.slope_sd**-2, prior.intercept_sd**-2] if prior else [0.0, 0.0]
        self.prior_mean = np.repeat(means, self.n_items)
        self.prior_precision = np.repeat(precisions, self.n_items)

    def start(self) -> Floats:
        """Unit slopes, and the intercepts that then give each item's proportion correct."""
        log_odds = np.log(self.n_right / (self.n_seen - self.n_right))
        return np.concatenate([np.ones(self.n_items), 1.2 * log_odds])

    def sufficient_spacing(self, parameters: Floats) -> float:
        slope, intercept = parameters.reshape(2, -1)
        information = item_information(slope, intercept, np.linspace(-4, 4, 65))
        sharpest = max(information[block.items].sum(axis=0).max() for block in self.blocks)
        return sufficient_spacing(sharpest, np.abs(slope).max())

    def at(self, parameters: Floats, grid: Grid) -> Point:
        slope, intercept = parameters.reshape(2, -1)
        curves = Curves.on(grid, slope, intercept)
        log_likelihood = float(self.n_right @ intercept)
        counts, correct_ability = np.zeros_like(curves.correct), np.zeros(self.n_items)
        for block in self.blocks:
            expected = block.expect(curves.of(block.items))
            log_likelihood += expected.log_likelihood
            counts[block.items] += expected.counts
            correct_ability[block.items] += expected.correct_ability

        powers = np.vander(grid.nodes, 3)  # theta^2, theta, 1
        expected_right = counts * curves.correct
        fitted = (expected_right @ powers[:, 1:]).T.ravel()
        moments = (expected_right * (1 - curves.correct)) @ powers
        penalty, pull, precision = self._penalty(parameters)
        return Point(
            parameters=parameters,
            log_likelihood=log_likelihood,
            objective=log_likelihood - penalty,
            gradient=np.concatenate([correct_ability, self.n_right]) - fitted - pull,
            curves=curves,
            slope_slope=moments[:, 0] + precision[: self.n_items],
            slope_intercept=moments[:, 1],
            intercept_intercept=moments[:, 2] + precision[self.n_items :],
            n_persons=self.n_persons,
        )

    def information(self, point: Point) -> Floats:
        """The observed information of all parameters together (Louis): complete minus missing."""
        information = np.diag(np.concatenate([point.slope_slope, point.intercept_intercept]))
        slopes = np.arange(self.n_items)
        information[slopes, slopes + self.n_items] = point.slope_intercept
        information[slopes + self.n_items, slopes] = point.slope_intercept
        for block in self.blocks:
            own = np.concatenate([block.items, block.items + self.n_items])
            information[np.ix_(own, own)] -= block.missing_information(point.curves.of(block.items))
        return information

    def _penalty(self, parameters: Floats) -> tuple[float, Floats, Floats]:
        """Minus the log prior and the slope limit, with its first and second derivatives."""
        distance = parameters - self.prior_mean
        excess = parameters - parameters.clip(-SLOPE_LIMIT, SLOPE_LIMIT)
        excess[self.n_items :] = 0
        pull = self.prior_precision * distance
        return (
            float(pull @ distance + _LIMIT_PRECISION * excess @ excess) / 2,
            pull + _LIMIT_PRECISION * excess,
            self.prior_precision + _LIMIT_PRECISION * (excess != 0),
        )
