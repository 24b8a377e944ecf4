"""Marginal maximum likelihood over several groups that share items, some of which may be fixed.

Each group keeps the likelihood of a single fit, on its own standardised scale. Its parameters follow from the
shared ones and the group's mean and SD: slope = a sd, and intercept = d + score a mean.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable, some_of
from thetamart.irt.fitting import NO_THRESHOLDS, Problem
from thetamart.irt.likelihood import Point
from thetamart.irt.matrix import Floats, Indices, Scores
from thetamart.irt.maximise import maximise
from thetamart.irt.quadrature import Grid
from thetamart.irt.stability import Estimates
from thetamart.linking.forms import Form
from thetamart.options import FitOptions


@dataclass(frozen=True)
class JointFit:
    items: pd.DataFrame  # by item, as in a Fit
    thresholds: pd.DataFrame
    groups: pd.DataFrame  # by group: n, mean, sd, mean_se, sd_se
    log_likelihood: float


def fit_jointly(
    groups: Mapping[Any, tuple[Scores, pd.Index]], options: FitOptions, fixed: Form | None = None
) -> JointFit:
    """Items of one name share parameters. Without `fixed` items, the first group sets the scale."""
    likelihood = _JointLikelihood({name: Problem.of(*given, options) for name, given in groups.items()}, fixed)
    maximum = maximise(likelihood, likelihood.start, options.max_iterations)
    items, thresholds, rows = [], [], {}
    for name in groups:
        group = likelihood.groups[name]
        problem, own, moments = group.problem, group.positions[:-2], group.positions[-2:]
        part = replace(maximum, parameters=maximum.parameters[own], covariance=maximum.covariance[np.ix_(own, own)])
        estimates = Estimates(part, problem.likelihood.prior_precision, problem.screening, options)
        items.append(estimates.items(problem.names))
        thresholds.append(estimates.thresholds(problem.names) if options.has_part_marks else NO_THRESHOLDS)
        errors = np.sqrt(maximum.covariance.diagonal()[moments])
        rows[name] = [problem.likelihood.n_persons, *maximum.parameters[moments], *errors]

    every = pd.concat(items)
    counts = every[["n", "n_correct"]].groupby(level=0).sum()
    estimated_first = every.sort_values("a", key=pd.isna, kind="stable")
    once = estimated_first[~estimated_first.index.duplicated()].reindex(every.index.unique())
    steps = pd.concat(thresholds)
    return JointFit(
        items=once.assign(n=counts["n"], n_correct=counts["n_correct"]),
        thresholds=steps[~steps.reset_index().duplicated([steps.index.name or "index", "to_score"]).to_numpy()],
        groups=pd.DataFrame.from_dict(rows, orient="index", columns=["n", "mean", "sd", "mean_se", "sd_se"]),
        log_likelihood=maximum.log_likelihood,
    )


@dataclass(frozen=True)
class _Group:
    problem: Problem
    positions: Indices  # in the joint vector: of each of the group's item parameters, its mean, and its SD

    def standardised(self, parameters: Floats) -> tuple[Floats, Floats]:
        """The group's own parameters, and their derivatives by those at `positions`."""
        values, steps = parameters[self.positions], self.problem.likelihood.categories.steps
        (mean, sd), own = values[-2:], values[:-2].copy()
        slopes = np.arange(steps.shape[1])
        intercepts = len(slopes) + np.arange(steps.size).reshape(steps.shape)
        jacobian = np.eye(len(own), len(values))
        jacobian[slopes, slopes], jacobian[slopes, -1] = sd, values[slopes]
        jacobian[intercepts, slopes], jacobian[intercepts, -2] = steps * mean, steps * values[slopes]
        own[intercepts] += steps * values[slopes] * mean
        own[slopes] *= sd
        return own, jacobian


@dataclass(frozen=True)
class _JointPoint:
    parameters: Floats
    grid: Grid
    log_likelihood: float
    objective: float
    gradient: Floats
    parts: list[tuple[_Group, Point, Floats]]  # each group's own point and Jacobian


class _JointLikelihood:
    def __init__(self, problems: dict[Any, Problem], fixed: Form | None) -> None:
        self.n_persons = sum(problem.likelihood.n_persons for problem in problems.values())
        self.groups: dict[Any, _Group] = {}
        self._values: list[float] = []
        self._is_free: list[bool] = []
        # An item's name and the scores that it takes, to the positions of its parameters.
        self._items: dict[Hashable, list[int]] = {}
        if fixed:
            for column, name in enumerate(fixed.names):
                scores = fixed.model.scores_of(column)
                is_used = _used_rows(fixed.model.steps[:, column], len(fixed.model.table))
                self._items[name, scores] = [self._add(value, False) for value in fixed.model.table[is_used, column]]

        waiting = dict(problems)
        while waiting:
            reached = [n for n, p in waiting.items() if not self._items or self._items.keys() & set(_identities(p))]
            if not reached:
                raise NotEstimable(
                    "nothing_shared", f"No estimable item ties {some_of(waiting)} to the scale, so there is no link."
                )
            self.groups[reached[0]] = self._enter(waiting.pop(reached[0]))
        self.start, self._free = np.array(self._values), np.flatnonzero(self._is_free)

    def _add(self, value: float, is_free: object) -> int:
        self._values.append(value)
        self._is_free.append(bool(is_free))
        return len(self._values) - 1

    def _enter(self, problem: Problem) -> _Group:
        """Starts the group at its separate fit, moved onto the items that are already known."""
        likelihood, identities = problem.likelihood, _identities(problem)
        steps, is_rasch = likelihood.categories.steps, likelihood.shares_slope
        table = problem.solve().parameters.reshape(-1, likelihood.n_items).copy()
        is_known = np.array([identity in self._items for identity in identities])
        mean, sd = 0.0, table[0, 0] if is_rasch else 1.0
        if is_known.any():
            a, d = np.array([np.take(self._values, self._items[i][:2]) for i in identities if i in self._items]).T
            sd = table[0, is_known].sum() / a.sum()
            mean = (table[1, is_known] - d).sum() / (a @ steps[0, is_known])
        table[0] = 1.0 if is_rasch else table[0] / sd
        table[1 : 1 + len(steps)] -= steps * table[0] * mean

        positions = np.full(table.shape, self._add(0.0, False))
        for column, identity in enumerate(identities):
            rows = np.flatnonzero(_used_rows(steps[:, column], len(table)))
            if identity not in self._items:
                self._items[identity] = [self._add(table[row, column], row > 0 or not is_rasch) for row in rows]
            positions[rows, column] = self._items[identity]
        # An item's prior counts once, and not at all if the item is fixed.
        likelihood.prior_precision.reshape(table.shape)[:, is_known] = 0
        moments = self._add(mean, is_known.any()), self._add(sd, is_known.any() or is_rasch)
        return _Group(problem, np.append(positions, moments))

    def sufficient_spacing(self, parameters: Floats) -> float:
        return min(g.problem.likelihood.sufficient_spacing(g.standardised(parameters)[0]) for g in self.groups.values())

    def at(self, parameters: Floats, grid: Grid) -> _JointPoint:
        parts, gradient = [], np.zeros(len(parameters))
        for group in self.groups.values():
            own, jacobian = group.standardised(parameters)
            point = group.problem.likelihood.at(own, grid)
            gradient[group.positions] += point.gradient @ jacobian
            parts.append((group, point, jacobian))
        log_likelihood, objective = np.sum([(p.log_likelihood, p.objective) for _, p, _ in parts], axis=0)
        return _JointPoint(parameters, grid, log_likelihood, objective, gradient, parts)

    def em_step(self, point: _JointPoint, gradient: Floats) -> Floats:
        """None: from the separate fits, Newton's method needs no help."""
        return np.zeros_like(gradient)

    def information(self, point: _JointPoint) -> Floats:
        information = np.zeros((len(point.parameters),) * 2)
        for group, own, jacobian in point.parts:
            likelihood = group.problem.likelihood
            block = jacobian.T @ likelihood.information(own) @ jacobian
            # The products a * mean and a * sd have second derivatives of their own.
            steps, gradient = likelihood.categories.steps, own.gradient.reshape(-1, likelihood.n_items)
            bend = np.array([(steps * gradient[1 : 1 + len(steps)]).sum(axis=0), gradient[0]])
            block[-2:, : likelihood.n_items] -= bend
            block[: likelihood.n_items, -2:] -= bend.T
            information[np.ix_(group.positions, group.positions)] += block
        return information

    def to_free(self, values: Floats) -> Floats:
        return values[np.ix_(*[self._free] * values.ndim)]

    def from_free(self, values: Floats) -> Floats:
        every = np.zeros((len(self.start),) * values.ndim)
        every[np.ix_(*[self._free] * values.ndim)] = values
        return every


def _identities(problem: Problem) -> list[Hashable]:
    categories, names = problem.likelihood.categories, problem.names[problem.screening.fitted]
    return [
        (name, (lowest, *(lowest + steps[steps > 0])))
        for name, lowest, steps in zip(names, categories.lowest, categories.steps.T, strict=True)
    ]


def _used_rows(steps: Floats, n_rows: int) -> np.ndarray:
    """Of an item's column in a table of parameters: all but the intercepts of scores that it lacks."""
    return np.array([True, *(steps > 0), *[True] * (n_rows - 1 - len(steps))])
