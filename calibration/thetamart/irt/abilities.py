"""Abilities under fixed item parameters, and what follows from them.

Scores given to these functions are recoded by the model, and have a column for each of its items.
"""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd

from thetamart.irt.blocks import PersonBlock, Tally, chunks, split_into_blocks
from thetamart.irt.curves import PartialCredit
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Scores, distinct_rows

_BAND_WIDTH = 0.5
_FEWEST_IN_A_BAND = 10
_WLE_TOLERANCE = 1e-7


def posteriors(scores: Scores, model: ItemModel) -> Iterator[tuple[slice, Floats]]:
    """Each person's posterior, in chunks of rows."""
    block = PersonBlock(scores[:, model.is_scored], np.flatnonzero(model.is_scored))
    each = block.posteriors(model.curves(model.grid.nodes).of(block.items), model.grid)
    return zip(chunks(len(scores)), (posterior for _, _, posterior, _ in each), strict=True)


def posterior_moments(scores: Scores, model: ItemModel) -> tuple[Floats, Floats]:
    """The mean (EAP) and the SD, standardised."""
    moments = np.empty((len(scores), 2))
    for rows, posterior in posteriors(scores, model):
        moments[rows] = posterior @ np.vander(model.grid.nodes, 3)[:, :2]
    return moments[:, 1], np.sqrt(moments[:, 0] - moments[:, 1] ** 2)


def tally(scores: Scores, model: ItemModel) -> Iterator[Tally]:
    """Everyone's responses by posterior, from which sums over people cost little."""
    curves = model.curves(model.grid.nodes).counting_only(model.is_scored)
    for block in split_into_blocks(scores, can_tabulate=model.family is PartialCredit):
        yield from block.tallies(curves.of(block.items), model.grid)


def node_counts(scores: Scores, model: ItemModel) -> tuple[Floats, Floats]:
    """Per item and node of the model's grid, the people who saw it and the sum of their scores.

    A person is spread over the nodes by their posterior. Placing them at their estimate instead would
    make every curve look steeper than it is, since the estimate includes the item itself.
    """
    seen, total = np.zeros((2, scores.shape[1], len(model.grid.nodes)))
    for part in tally(scores, model):
        seen[part.items] += part.seen.T @ part.posterior
        total[part.items] += part.total.T @ part.posterior
    return seen, total


def observed_curves(scores: Scores, model: ItemModel, names: pd.Index) -> pd.DataFrame:
    """Each item's observed share of its marks, in bands of ability."""
    nodes, (seen, total) = model.grid.nodes, node_counts(scores, model)
    band = np.rint(nodes / _BAND_WIDTH)
    in_band = (band[:, None] == np.unique(band)).astype(float)
    n = seen @ in_band
    shown = n >= _FEWEST_IN_A_BAND
    return pd.DataFrame({
        "content_id": names[model.columns[np.nonzero(shown)[0]]],
        "theta": model.ability_sd * ((seen * nodes) @ in_band)[shown] / n[shown],
        "n_persons": n[shown],
        "proportion_correct": (total @ in_band / model.ranges[:, None])[shown] / n[shown],
    })  # fmt: skip


def score_persons(scores: Scores, model: ItemModel, method: Literal["eap", "wle"] = "eap") -> pd.DataFrame:
    """A person with no response to a usable item gets NaN."""
    (scores, pattern), model = distinct_rows(scores[:, model.is_scored]), model.only(model.is_scored)
    n_items = (scores != MISSING).sum(axis=1)
    theta, error = posterior_moments(scores, model)
    if method == "wle":
        for rows in chunks(len(scores)):
            theta[rows], error[rows] = _weighted_likelihood(scores[rows], model, theta[rows])
    scale = np.where(n_items > 0, model.ability_sd, np.nan)
    n_correct = (scores == model.ranges).sum(axis=1)
    columns = {"theta": theta * scale, "theta_se": error * scale, "n_items": n_items, "n_correct": n_correct}
    return pd.DataFrame({name: values[pattern] for name, values in columns.items()})


def _weighted_likelihood(scores: Scores, model: ItemModel, start: Floats) -> tuple[Floats, Floats]:
    """Warm's estimate: the root of gradient + J / (2 I), by Fisher scoring inside a shrinking bracket."""
    theta, information = start.copy(), np.ones(len(start))
    low, high = np.full(len(start), -np.inf), np.full(len(start), np.inf)
    moving = np.flatnonzero((scores != MISSING).any(axis=1))
    for iteration in range(300):
        curves, own = model.curves(theta[moving]), scores[moving].T
        weight = (own != MISSING) * curves.kernel_slope
        information[moving] = (weight * curves.kernel_slope * curves.variance).sum(axis=0).clip(1e-12)
        correction = (weight * curves.mean_curvature).sum(axis=0) / (2 * information[moving])
        step = (((weight * (own - curves.mean)).sum(axis=0) + correction) / information[moving]).clip(-1, 1)
        low[moving[step > 0]], high[moving[step <= 0]] = theta[moving[step > 0]], theta[moving[step <= 0]]
        proposal, is_bracketed = theta[moving] + step, np.isfinite(high[moving] - low[moving])
        # Scoring can overshoot at extreme scores, so every third step halves the bracket.
        halves = is_bracketed & ((proposal < low[moving]) | (proposal > high[moving]) | (iteration % 3 == 2))
        proposal[halves] = (low[moving[halves]] + high[moving[halves]]) / 2
        is_open = np.minimum(np.abs(step), high[moving] - low[moving]) > _WLE_TOLERANCE
        theta[moving[is_open]] = proposal[is_open]
        if not len(moving := moving[is_open]):
            break
    return theta, information**-0.5


def person_fit(scores: Scores, model: ItemModel) -> Floats:
    """Snijders' lz*: the standardised log-likelihood, less the part that estimating ability absorbs.

    It is about standard normal, and far below zero for a pattern that the model makes unlikely.
    """
    (scores, pattern), model = distinct_rows(scores[:, model.is_scored]), model.only(model.is_scored)
    theta, _ = posterior_moments(scores, model)
    values = np.vstack([np.zeros(scores.shape[1]), model.steps])[:, :, None]
    statistic = np.full(len(scores), np.nan)
    for rows in chunks(len(scores)):
        curves, own = model.curves(theta[rows]), scores[rows].T
        probability = curves.categories * (own != MISSING)
        surprise = np.log(curves.categories.clip(1e-300))
        surprise -= (probability * surprise).sum(axis=0)
        gradient = curves.kernel_slope * (values - curves.mean)
        absorbed = (probability * surprise * gradient).sum(axis=(0, 1)) / (probability * gradient**2).sum(
            axis=(0, 1)
        ).clip(1e-12)
        surprise -= absorbed * gradient
        variance = (probability * surprise**2).sum(axis=(0, 1))
        observed = (surprise * ((own == values) & (probability > 0))).sum(axis=(0, 1))
        statistic[rows] = observed / np.sqrt(np.where(variance > 1e-6, variance, np.nan))
    return statistic[pattern]


def reliability(abilities: pd.DataFrame) -> float:
    """The share of ability variance that EAP scores recover: var / (var + mean error variance)."""
    variance = np.nanvar(np.sort(abilities["theta"]))  # sorted, so that no digit depends on the order of people
    return float(variance / (variance + np.nanmean(np.sort(abilities["theta_se"]) ** 2)))


def relative_information(model: ItemModel, names: pd.Index, theta: Floats) -> pd.DataFrame:
    """Each item's mean information over these abilities, and its rank among the lesson's items.

    Information squares the slope and would hide a reversed key, so only positive slopes are ranked.
    """
    theta = np.sort(theta[~np.isnan(theta)]) / model.ability_sd
    total = sum(model.curves(theta[rows]).information.sum(axis=1) for rows in chunks(len(theta)))
    mean = np.where(model.table[0] > 0, total / len(theta) / model.ability_sd**2, np.nan)
    information = pd.Series(mean, index=names[model.columns]).reindex(names)
    percentile = 100 * (information.rank() - 0.5) / information.count()
    label = pd.Series("MEDIUM", index=names).mask(percentile >= 75, "HIGH").mask(percentile <= 25, "LOW")
    return pd.DataFrame({
        "information": information,
        "information_percentile": percentile,
        "information_label": label.where(percentile.notna()),
    })  # fmt: skip
