"""The marginal log-posterior of any of the models, with its derivatives.

Parameters are one vector: the rows of the table that `Curves` takes, end to end. Where all items share a
slope, which is then the SD of ability, the vector repeats it and every step keeps the copies equal.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from thetamart.irt.blocks import split_into_blocks
from thetamart.irt.curves import Curves, Guessing, PartialCredit
from thetamart.irt.matrix import Floats, Scores
from thetamart.irt.quadrature import Grid, sufficient_spacing
from thetamart.irt.screening import Categories
from thetamart.options import FitOptions

# Without a prior, a question that the others predict perfectly has no finite slope. Beyond this
# size a penalty stops it, so the question can be labelled and the rest of the lesson still fits.
SLOPE_LIMIT = 10.0
_LIMIT_PRECISION = 4.0


@dataclass(frozen=True)
class Point:
    """The objective at one value of the parameters."""

    parameters: Floats
    grid: Grid
    log_likelihood: float
    objective: float
    gradient: Floats
    curves: Curves
    counts: Floats
    statistic: Floats
    penalty_precision: Floats  # (items, rows, rows)


class Likelihood:
    def __init__(self, scores: Scores, categories: Categories, options: FitOptions) -> None:
        """`scores` count from each item's lowest."""
        self.n_persons, self.n_items = scores.shape
        self.categories, self.shares_slope = categories, options.shares_slope
        self.family = Guessing if options.model == "3pl" else PartialCredit
        self.blocks = split_into_blocks(scores, can_tabulate=self.family is PartialCredit)

        prior, steps = options.prior, categories.steps
        mean, precision = np.zeros((2, 1 + len(steps), self.n_items))
        if prior:
            mean[0], precision[0] = prior.slope_mean, prior.slope_sd**-2 / (self.n_items if self.shares_slope else 1)
            mean[1:], precision[1:] = prior.intercept_mean * steps, (prior.intercept_sd * steps.clip(1)) ** -2.0
        precision[1:][steps == 0] = 1  # holds the intercepts that stand for no score at zero
        if self.family is Guessing:
            mean = np.vstack([mean, np.full(self.n_items, logit(options.guessing_prior.centre))])
            precision = np.vstack([precision, np.full(self.n_items, options.guessing_prior.logit_sd**-2)])
        self.prior_mean, self.prior_precision = mean.ravel(), precision.ravel()

    def start(self) -> Floats:
        """Usual slopes, and the intercepts that then give each score's share of the responses."""
        table = self.prior_mean.reshape(-1, self.n_items).copy()
        steps, counts = self.categories.steps, self.categories.counts
        odds = counts[1:] / counts[0]
        if self.family is Guessing:
            guessed = np.exp(table[2])
            odds = np.maximum((odds - guessed) / (1 + guessed), 0.1)
        table[0] = 1.0 if self.shares_slope else steps.max(axis=0) ** -0.5
        table[1 : 1 + len(steps)] = 1.2 * np.log(np.where(steps > 0, odds, 1))
        return table.ravel()

    def sufficient_spacing(self, parameters: Floats) -> float:
        curves = self._curves(np.linspace(-4, 4, 65), parameters)
        information = curves.information
        sharpest = max(information[block.items].sum(axis=0).max() for block in self.blocks)
        return sufficient_spacing(sharpest, (np.abs(curves.slope) * curves.steps).max())

    def at(self, parameters: Floats, grid: Grid) -> Point:
        curves = self._curves(grid.nodes, parameters)
        log_likelihood, counts = 0.0, np.zeros_like(curves.log_normaliser)
        statistic = np.zeros_like(counts if self.family is Guessing else curves.slope)
        for block in self.blocks:
            expected = block.expect(curves.of(block.items), grid)
            log_likelihood += expected.log_likelihood
            counts[block.items] += expected.counts
            statistic[block.items] += expected.statistic
        constant, observed = curves.score_terms(statistic, self.categories.counts[1:])
        gradient = observed - np.einsum("mjq,jq->mj", curves.normaliser_gradient, counts)

        distance = parameters - self.prior_mean
        excess = parameters - parameters.clip(-SLOPE_LIMIT, SLOPE_LIMIT)
        excess[self.n_items :] = 0
        pull = self.prior_precision * distance
        precision = (self.prior_precision + _LIMIT_PRECISION * (excess != 0)).reshape(-1, self.n_items)
        return Point(
            parameters=parameters,
            grid=grid,
            log_likelihood=log_likelihood + constant,
            objective=log_likelihood + constant - float(pull @ distance + _LIMIT_PRECISION * excess @ excess) / 2,
            gradient=gradient.ravel() - pull - _LIMIT_PRECISION * excess,
            curves=curves,
            counts=counts,
            statistic=statistic,
            penalty_precision=precision.T[:, None] * np.eye(len(precision)),
        )

    def em_step(self, point: Point, gradient: Floats) -> Floats:
        """The step that parameter-expanded EM takes for a gradient.

        It is a Newton step for each item alone, plus a shift and a stretch of the whole scale: the two
        directions in which plain EM crawls. Both come from the gradient, so the step is zero at the true
        maximum, whatever the prior or the grid.
        """
        curves, by_row = point.curves, gradient.reshape(-1, self.n_items)
        blocks = curves.expected_information(point.counts) + point.penalty_precision
        inverse = np.linalg.inv(blocks + 1e-9 * np.eye(len(by_row)))
        step: Floats = np.einsum("jml,lj->mj", inverse, by_row)
        if self.shares_slope:
            weight = 1 / inverse[:, 0, 0]
            step += inverse[:, 0].T * weight * (weight @ step[0] / weight.sum() - step[0])
        intercepts, shift = slice(1, 1 + len(curves.steps)), curves.slope * curves.steps
        step[0] += curves.slope * (curves.slope @ by_row[0] / (2 * self.n_persons))
        step[intercepts] += shift * (np.vdot(shift, by_row[intercepts]) / self.n_persons)
        return step.ravel()

    def information(self, point: Point) -> Floats:
        """The observed information of all parameters together (Louis): complete minus missing."""
        blocks = point.curves.complete_information(point.counts, point.statistic) + point.penalty_precision
        position = np.arange(len(point.parameters)).reshape(-1, self.n_items)
        information = np.zeros((position.size, position.size))
        information[position.T[:, :, None], position.T[:, None, :]] = blocks
        for block in self.blocks:
            own = position[:, block.items].ravel()
            information[np.ix_(own, own)] -= block.missing_information(point.curves.of(block.items), point.grid)
        return information

    def to_free(self, values: Floats) -> Floats:
        """A gradient or an information matrix, by the parameters that can move on their own."""
        for axis in range(values.ndim if self.shares_slope else 0):
            values = np.add.reduceat(values, [0, *range(self.n_items, len(self.prior_mean))], axis=axis)
        return values

    def from_free(self, values: Floats) -> Floats:
        """A step or a covariance matrix of the free parameters, for all of them."""
        for axis in range(values.ndim if self.shares_slope else 0):
            values = values.take((np.arange(len(self.prior_mean)) - self.n_items + 1).clip(0), axis=axis)
        return values

    def _curves(self, theta: Floats, parameters: Floats) -> Curves:
        return self.family(theta, parameters.reshape(-1, self.n_items), self.categories.steps)
