"""Finds the maximum of a marginal likelihood, and proves that it is one.

Cheap steps come first: EM, accelerated by L-BFGS. Newton's method on the observed information then
finishes. A fit has converged only where that matrix is positive definite and the Newton step is tiny.
"""

from collections import deque
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from scipy.linalg import lapack

from thetamart.errors import NotEstimable
from thetamart.irt.matrix import Floats
from thetamart.irt.quadrature import Grid

TOLERANCE = 1e-4  # on the last Newton step, which is taken, so the error left is far smaller
_EM_TOLERANCE = 2e-5
_MOST_EM_STEPS = 60
_LONGEST_STEP = 1.5


Point: TypeAlias = Any  # has parameters, grid, log_likelihood, objective and gradient


class Likelihood(Protocol):
    """Of one group, or of several."""

    n_persons: int

    def sufficient_spacing(self, parameters: Floats) -> float: ...
    def at(self, parameters: Floats, grid: Grid) -> Point: ...
    def em_step(self, point: Point, gradient: Floats) -> Floats: ...
    def information(self, point: Point) -> Floats: ...
    def to_free(self, values: Floats) -> Floats: ...
    def from_free(self, values: Floats) -> Floats: ...


@dataclass(frozen=True)
class Maximum:
    parameters: Floats
    covariance: Floats
    log_likelihood: float
    iterations: int
    n_nodes: int


def maximise(likelihood: Likelihood, start: Floats, max_iterations: int) -> Maximum:
    # The margin saves a second grid where slopes turn out a little steeper than at the start.
    point = likelihood.at(start, Grid.with_spacing(0.75 * likelihood.sufficient_spacing(start)))
    point, iterations = _accelerated_em(likelihood, point, min(_MOST_EM_STEPS, max_iterations))
    while iterations < max_iterations:
        iterations += 1
        spacing = likelihood.sufficient_spacing(point.parameters)
        if point.grid.spacing > spacing:
            point = likelihood.at(point.parameters, Grid.with_spacing(0.9 * spacing))
            point, steps = _accelerated_em(likelihood, point, min(_MOST_EM_STEPS, max_iterations - iterations))
            iterations += steps
            continue
        factor, is_concave = _cholesky(likelihood.to_free(likelihood.information(point)))
        step = likelihood.from_free(lapack.dpotrs(factor, likelihood.to_free(point.gradient))[0])
        if is_concave and np.abs(step).max() < TOLERANCE:
            upper = lapack.dpotri(factor)[0]
            final = likelihood.at(point.parameters + step, point.grid)
            return Maximum(
                parameters=final.parameters,
                covariance=likelihood.from_free(upper + np.triu(upper, 1).T),
                log_likelihood=final.log_likelihood,
                iterations=iterations,
                n_nodes=len(point.grid.nodes),
            )
        better = _climb(likelihood, point, step)
        if better is None:
            break
        point = better
    raise NotEstimable(
        "not_converged",
        f"The fit had not converged after {iterations} iterations, so it gives no estimates. The responses "
        "may not determine the parameters: use a prior or more people, or raise max_iterations.",
    )


def _accelerated_em(likelihood: Likelihood, point: Point, most_steps: int) -> tuple[Point, int]:
    """L-BFGS, with the EM step as its first guess at the inverse Hessian."""
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=8)
    for steps in range(most_steps):
        gradient, weights = point.gradient, []
        for moved, bent, curvature in reversed(history):
            weights.append(moved @ gradient / curvature)
            gradient = gradient - weights[-1] * bent
        step = likelihood.em_step(point, gradient)
        for (moved, bent, curvature), weight in zip(history, reversed(weights), strict=True):
            step += (weight - bent @ step / curvature) * moved

        size = np.abs(step).max()
        better = _climb(likelihood, point, step) if size > _EM_TOLERANCE else None
        if better is None:
            return point, steps
        moved, bent = better.parameters - point.parameters, point.gradient - better.gradient
        # Long steps cross regions of different curvature, and would mislead the later ones.
        if size < 0.3 and (curvature := float(moved @ bent)) > 0:
            history.append((moved, bent, curvature))
        point = better
    return point, most_steps


def _climb(likelihood: Likelihood, point: Point, step: Floats) -> Point | None:
    """Takes the step, halved until the objective does not fall."""
    step = step * min(1.0, _LONGEST_STEP / max(np.abs(step).max(), 1e-300))
    interpolation_noise = 1e-5 * likelihood.n_persons
    for _ in range(12):
        trial = likelihood.at(point.parameters + step, point.grid)
        gain = trial.objective - point.objective
        if abs(gain) < interpolation_noise:
            # Near the top, the gradients at both ends measure the gain better than the objective does.
            gain = float((point.gradient + trial.gradient) @ step) / 2
        if gain >= 0:
            return trial
        step /= 2
    return None


def _cholesky(information: Floats) -> tuple[Floats, bool]:
    """The upper factor, and whether the matrix is positive definite. If not, a ridge makes it so."""
    factor, failed = lapack.dpotrf(information)
    if not failed:
        return factor, True
    ridge = 1e-6 - 2 * np.linalg.eigvalsh(information)[0]
    return lapack.dpotrf(information + ridge * np.eye(len(information)))[0], False
