"""Abilities under fixed item parameters, and what follows from them."""

import numpy as np
import pandas as pd

from thetamart.irt.blocks import PersonBlock
from thetamart.irt.curves import Curves, item_information
from thetamart.irt.matrix import MISSING, Floats, Scores
from thetamart.irt.quadrature import Grid, sufficient_spacing


def score_persons(scores: Scores, items: pd.DataFrame) -> pd.DataFrame:
    """Posterior mean (EAP) and SD. A person with no response to a usable item gets NaN."""
    used = items["used_in_scores"].to_numpy(bool)
    slope, intercept = items["a"].to_numpy(float)[used], items["d"].to_numpy(float)[used]
    scores = scores[:, used]
    # The grid depends on the items alone, so a person gets the same score alone as in a crowd.
    grid = Grid.with_spacing(sufficient_spacing(slope @ slope / 4, np.abs(slope).max()))
    posteriors = PersonBlock(scores, np.arange(len(slope))).posteriors(Curves.on(grid, slope, intercept))
    powers = np.vander(grid.nodes, 3)[:, :2]
    moments = np.vstack([np.empty((0, 2)), *(posterior @ powers for _, _, posterior, _ in posteriors)])
    n_items = (scores != MISSING).sum(axis=1)
    moments[n_items == 0] = np.nan
    square, theta = moments.T
    return pd.DataFrame({
        "theta": theta,
        "theta_se": np.sqrt(square - theta**2),
        "n_items": n_items,
        "n_correct": (scores == 1).sum(axis=1),
    })  # fmt: skip


def reliability(abilities: pd.DataFrame) -> float:
    """The share of ability variance that EAP scores recover: var / (var + mean error variance)."""
    variance = np.nanvar(abilities["theta"])
    return float(variance / (variance + np.nanmean(abilities["theta_se"] ** 2)))


def relative_information(items: pd.DataFrame, theta: Floats) -> pd.DataFrame:
    """Each item's mean information over these abilities, and its rank among the lesson's items.

    Information squares the slope and would hide a reversed key, so only positive slopes are ranked.
    """
    slope, intercept = items["a"].to_numpy(float), items["d"].to_numpy(float)
    theta = np.sort(theta[~np.isnan(theta)])
    total = sum(
        item_information(slope, intercept, chunk).sum(axis=1) for chunk in np.array_split(theta, len(theta) // 2048 + 1)
    )
    information = pd.Series(np.where(slope > 0, total / len(theta), np.nan), index=items.index)
    percentile = 100 * (information.rank() - 0.5) / information.count()
    label = pd.Series("MEDIUM", index=items.index).mask(percentile >= 75, "HIGH").mask(percentile <= 25, "LOW")
    return pd.DataFrame({
        "information": information,
        "information_percentile": percentile,
        "information_label": label.where(percentile.notna()),
    })  # fmt: skip
