"""Differential item functioning: do equally able members of two groups score differently on a question?"""

import numpy as np
import pandas as pd
from scipy.special import chdtrc, expit, xlogy

from thetamart.irt.abilities import posterior_moments
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Indices, Mask, Scores
from thetamart.options import ReviewOptions

COLUMNS = [
    *("item", "n_reference", "n_focal", "mh_odds_ratio", "mh_delta", "mh_delta_se", "mh_chi2", "mh_p", "ets_class"),
    *("lr_uniform", "lr_nonuniform", "lr_p", "delta_r2", "matched_on"),
]
_DELTA_PER_LOGIT = -2.35
_STRATUM_WIDTH = 0.2  # of ability, where totals are not comparable
_MOST_PURIFICATIONS = 5


def compare_groups(scores: Scores, model: ItemModel, is_focal: Mask, options: ReviewOptions) -> pd.DataFrame:
    """A row per item that enough of both groups saw. `scores` are the two groups', recoded by the model.

    People are matched on their total, the studied item included. Where some items were not seen, totals
    mean different things, and they are matched on ability instead.
    """
    has_gaps = bool((scores == MISSING).any())

    def strata(anchors: Mask) -> Indices:
        if not has_gaps:
            return np.asarray(scores[:, anchors].sum(axis=1))
        theta = posterior_moments(scores[:, anchors], model.only(anchors))[0]
        return np.asarray(np.rint((theta - theta.min()) / _STRATUM_WIDTH), np.intp)

    anchors, items = np.ones(scores.shape[1], dtype=bool), np.arange(scores.shape[1])
    for _ in range(1 + options.dif_purify * _MOST_PURIFICATIONS):
        shared = strata(anchors)
        matched = [shared if anchors[item] else strata(anchors | (items == item)) for item in items]
        counts = _count(scores, matched, is_focal, int(model.ranges.max()) + 1)
        table = _mantel_haenszel(counts)
        purified = ~table["ets_class"].isin(["B", "C"]).to_numpy()
        if (purified == anchors).all() or purified.sum() < len(items) / 2:
            break
        anchors = purified
    regression = _logistic_regression(counts[..., 1], counts.sum(axis=3)).where(pd.Series(model.ranges == 1), axis=0)
    table = table.join(regression).assign(item=model.columns, matched_on="ability" if has_gaps else "total score")
    return table.loc[table[["n_reference", "n_focal"]].min(axis=1) >= options.dif_min_group, COLUMNS]


def _count(scores: Scores, strata: list[Indices], is_focal: Mask, n_values: int) -> Floats:
    """(items, strata, reference and focal, scores)."""
    shape = (max(int(own.max()) for own in strata) + 1, 2, n_values)
    cells = (
        ((2 * own + is_focal) * n_values + column)[column != MISSING]
        for own, column in zip(strata, scores.T, strict=True)
    )
    return np.array([np.bincount(cell, minlength=np.prod(shape)).reshape(shape) for cell in cells], dtype=float)


def _mantel_haenszel(counts: Floats) -> pd.DataFrame:
    """With part marks, the odds ratio is Liu and Agresti's over all cuts, and the test is Mantel's."""
    values, size, both = np.arange(counts.shape[3]), counts.sum(axis=3), counts.sum(axis=2)
    n = size.sum(axis=2).clip(1)
    below = counts.cumsum(axis=3)[..., :-1]
    above = size[..., None] - below
    r, s = (above[:, :, group] * below[:, :, 1 - group] / n[..., None] for group in (0, 1))
    p = (above[:, :, 0] + below[:, :, 1]) / n[..., None]
    mean = both @ values / n
    difference = np.abs((counts[:, :, 0] @ values - size[..., 0] * mean).sum(axis=1))
    variance = (size.prod(axis=2) * (both @ values**2 / n - mean**2) / (n - 1).clip(1)).sum(axis=1)
    is_binary = both[..., 2:].sum(axis=(1, 2)) == 0

    def total(terms: Floats) -> Floats:
        return np.asarray(terms.sum(axis=(1, 2)))

    chi_square = (difference - 0.5 * (is_binary & (difference >= 0.5))) ** 2 / np.where(variance > 0, variance, np.nan)
    # Where one group is never ahead, half a person keeps the ratio finite, as Haldane's correction does.
    ahead, behind = (np.where(total(r) * total(s) > 0, side, side + 0.5) for side in (total(r), total(s)))
    log_ratio = np.where(variance > 0, np.log(ahead / behind), np.nan)
    robins = total(p * r) / ahead**2 + total(p * s + (1 - p) * r) / (ahead * behind) + total((1 - p) * s) / behind**2
    error = np.where(is_binary, np.sqrt(robins / 2), np.abs(log_ratio) / np.sqrt(chi_square.clip(1e-12)))
    delta, delta_se, p_value = _DELTA_PER_LOGIT * log_ratio, -_DELTA_PER_LOGIT * error, chdtrc(1, chi_square)
    is_large = (np.abs(delta) >= 1.5) & (np.abs(delta) - 1 > 1.645 * delta_se)
    ets_class = np.select([(np.abs(delta) < 1) | (p_value >= 0.05), is_large], ["A", "C"], "B")
    return pd.DataFrame({
        "n_reference": size[..., 0].sum(axis=1).astype(int),
        "n_focal": size[..., 1].sum(axis=1).astype(int),
        "mh_odds_ratio": np.exp(log_ratio),
        "mh_delta": delta,
        "mh_delta_se": delta_se,
        "mh_chi2": chi_square,
        "mh_p": p_value,
        "ets_class": pd.Series(ets_class, dtype="str").where(variance > 0),
    })  # fmt: skip


def _logistic_regression(right: Floats, n: Floats) -> pd.DataFrame:
    """Likelihood-ratio tests of group, then of group by score, with Nagelkerke's R^2 as their size."""
    score, group = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, n.shape[1]), [0.0, 1.0], indexing="ij"))
    design = np.column_stack([np.ones_like(score), score, group, score * group])
    right, n = right.reshape(len(n), -1), n.reshape(len(n), -1)
    fits, coefficients = [], np.zeros((len(n), 0))
    for width in range(1, 5):
        x, coefficients = design[:, :width], np.column_stack([coefficients, np.zeros(len(n))])
        for _ in range(50):
            p = expit(coefficients @ x.T)
            information = (x.T * (n * p * (1 - p))[:, None]) @ x + 1e-9 * np.eye(width)
            step = np.linalg.solve(information, ((right - n * p) @ x)[..., None])[..., 0]
            coefficients += step / (np.abs(step).max(axis=1, keepdims=True) / 3).clip(1)
            if np.abs(step).max() < 1e-7:
                break
        p = expit(coefficients @ x.T).clip(1e-15, 1 - 1e-15)
        fits.append((xlogy(right, p) + xlogy(n - right, 1 - p)).sum(axis=1))
    null, matched, uniform, full = fits
    size = n.sum(axis=1).clip(1)
    gain = np.exp(2 * (null - matched) / size) - np.exp(2 * (null - full) / size)
    return pd.DataFrame({
        "lr_uniform": 2 * (uniform - matched),
        "lr_nonuniform": 2 * (full - uniform),
        "lr_p": chdtrc(2, 2 * (full - matched).clip(0)),
        "delta_r2": gain / (1 - np.exp(2 * null / size)).clip(1e-12),
    })  # fmt: skip
