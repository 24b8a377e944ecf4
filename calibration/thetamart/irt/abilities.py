"""Abilities under fixed item parameters, and what follows from them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from thetamart.irt.blocks import PersonBlock
from thetamart.irt.curves import Curves, item_information
from thetamart.irt.matrix import MISSING, Floats, Scores
from thetamart.irt.quadrature import Grid, sufficient_spacing

_BAND_WIDTH = 0.5
_FEWEST_IN_A_BAND = 10


def _posteriors(scores: Scores, items: pd.DataFrame) -> tuple[Grid, Iterator[Floats]]:
    """Each person's posterior, in chunks of rows."""
    used = items["used_in_scores"].to_numpy(bool)
    slope, intercept = items["a"].to_numpy(float)[used], items["d"].to_numpy(float)[used]
    # The grid depends on the items alone, so a person gets the same score alone as in a crowd.
    grid = Grid.with_spacing(sufficient_spacing(slope @ slope / 4, np.abs(slope).max()))
    chunks = PersonBlock(scores[:, used], np.arange(len(slope))).posteriors(Curves.on(grid, slope, intercept))
    return grid, (posterior for _, _, posterior, _ in chunks)


def observed_curves(scores: Scores, items: pd.DataFrame) -> pd.DataFrame:
    """Each estimated item's proportion correct, in bands of ability.

    A person is spread over the bands by their posterior. Placing them at their estimate instead would
    make every curve look steeper than it is, since the estimate includes the item itself.
    """
    grid, posteriors = _posteriors(scores, items)
    band = np.rint(grid.nodes / _BAND_WIDTH)
    in_band = (band[:, None] == np.unique(band)).astype(float)
    seen, right, start = np.zeros((len(items), len(band))), np.zeros((len(items), len(band))), 0
    for posterior in posteriors:
        rows = scores[start : (start := start + len(posterior))]
        seen += (rows != MISSING).T @ posterior
        right += (rows == 1).T @ posterior
    n = seen @ in_band
    shown = (n >= _FEWEST_IN_A_BAND) & items["a"].notna().to_numpy()[:, None]
    return pd.DataFrame({
        "content_id": items.index[np.nonzero(shown)[0]],
        "theta": ((seen * grid.nodes) @ in_band)[shown] / n[shown],
        "n_persons": n[shown],
        "proportion_correct": (right @ in_band)[shown] / n[shown],
    })  # fmt: skip


def score_persons(scores: Scores, items: pd.DataFrame) -> pd.DataFrame:
    """Posterior mean (EAP) and SD. A person with no response to a usable item gets NaN."""
    grid, posteriors = _posteriors(scores, items)
    scores = scores[:, items["used_in_scores"].to_numpy(bool)]
    powers = np.vander(grid.nodes, 3)[:, :2]
    moments = np.vstack([np.empty((0, 2)), *(posterior @ powers for posterior in posteriors)])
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
