"""Orlando and Thissen's S-X2: observed against expected scores at each total. Scores are recoded by the model."""

from collections.abc import Callable

import numpy as np
from scipy.special import chdtrc

from thetamart.irt.blocks import SMALLEST_BOOKLET, find_booklets
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Mask, Scores

MOST_TOTAL_SCORES = 400
S_X2_NEEDS = (
    f"S-X2 compares people with equal totals on the same questions. It is empty for a question unless half of "
    f"its responses come from groups of {SMALLEST_BOOKLET} who saw the same ones, with at most {MOST_TOTAL_SCORES} "
    "marks in all. Its screen for misfit then rests on bend_z."
)


def s_x2(scores: Scores, model: ItemModel) -> dict[str, Floats]:
    """The statistic, its degrees of freedom and its p-value. Booklets add up."""
    chi_square, df, covered = np.zeros((3, scores.shape[1]))
    categories, columns = model.curves(model.grid.nodes).categories, np.flatnonzero(model.is_scored)
    own = scores if model.is_scored.all() else scores[:, columns]
    booklets, others = find_booklets(own)
    for rows, items in booklets:
        at = columns[items]
        if model.ranges[at].sum() > MOST_TOTAL_SCORES or len(at) < 3:
            continue
        values = np.vstack([np.zeros(len(at)), model.steps[:, at]]).astype(int)
        share = _joint_with_total(categories[:, at], values, np.exp(model.grid.log_weights)).transpose(2, 0, 1)
        observed = _count_by_total(
            own if (len(rows), len(at)) == own.shape else own[rows][:, items], values, len(share)
        )
        expected = observed.sum(axis=1, keepdims=True) * share / share.sum(axis=1, keepdims=True)
        statistic, cells = _pearson(np.stack([observed, expected], axis=1)[1:-1])
        chi_square[at] += statistic
        df[at] += cells
        covered[at] += len(rows)
    # A slope that all items share is no parameter of one of them.
    df -= (model.steps > 0).sum(axis=0) + len(model.table) - len(model.steps) - (np.ptp(model.table[0]) == 0)
    known = np.where((df > 0) & (covered >= (scores[others] != MISSING).sum(axis=0)), 1.0, np.nan)
    return {"s_x2": chi_square * known, "s_x2_df": df * known, "s_x2_p": chdtrc(df * known, chi_square)}


def _count_by_total(booklet: Scores, values: np.ndarray, n_totals: int) -> Floats:
    """People by (total, k-th score, item)."""
    total = booklet.sum(axis=1, dtype=np.int16)
    sizes = np.bincount(total, minlength=n_totals)
    by_total, starts = booklet.take(np.argsort(total, kind="stable"), axis=0), (sizes.cumsum() - sizes)[sizes > 0]
    counts = np.zeros((n_totals, *values.shape))
    for k, value in enumerate(values[1:].astype(np.int8), 1):
        counts[sizes > 0, k] = np.add.reduceat(by_total == value, starts, dtype=np.int32) * (value > 0)
    counts[:, 0] = sizes[:, None] - counts.sum(axis=1)
    return counts


def _joint_with_total(categories: Floats, values: np.ndarray, weights: Floats) -> Floats:
    """P(item has its k-th score, total = t), as (k, items, t).

    A sum's distribution is a product of Fourier transforms. Running products from both ends leave each
    item out in turn, where Lord and Wingersky's recursion would start again for every item.
    """
    size = int(values.max(axis=0).sum()) + 1
    waves = np.exp(-2j * np.pi / size * values[:, :, None] * np.arange(size // 2 + 1))
    joint = np.zeros(waves.shape, dtype=complex)
    for nodes in np.array_split(np.arange(len(weights)), waves[0].size * len(weights) // 2_000_000 + 1):
        transforms = categories[:, :, nodes].transpose(1, 2, 0) @ waves.transpose(1, 0, 2)
        others = np.ones_like(transforms)
        np.cumprod(transforms[:-1], axis=0, out=others[1:])
        others[:-1] *= np.cumprod(transforms[:0:-1], axis=0)[::-1]
        joint += ((categories[:, :, nodes] * weights[nodes]).transpose(1, 0, 2) @ others).transpose(1, 0, 2)
    return np.fft.irfft(joint * waves, size).clip(1e-18)


def _pearson(table: Floats) -> tuple[Floats, Floats]:
    """Per item, the statistic and its free cells, from (total, observed and expected, k-th score, item).

    Totals merge until they can be split into two cells that each expect a person. Within each, scores then
    merge until every cell does.
    """

    def can_be_split(expected: Floats) -> Mask:
        below = expected.cumsum(axis=0)
        return np.asarray((np.minimum(below, below[-1] - below) >= 1).any(axis=0))

    by_score = _merged(table, can_be_split).transpose(2, 1, 0, 3)
    cells = _merged(by_score.reshape(len(by_score), 2, 1, -1), lambda expected: expected[0] >= 1).reshape(
        by_score.shape
    )
    observed, expected = cells[:, 0], cells[:, 1]
    is_used = expected >= 1
    statistic = ((observed - expected) ** 2 / np.where(is_used, expected, np.inf)).sum(axis=(0, 1))
    return statistic, (is_used.sum(axis=0) - 1).clip(0).sum(axis=0)


def _merged(table: Floats, is_enough: Callable[[Floats], Mask]) -> Floats:
    """Adds rows up until they are enough, for each place on the last axis. The rest joins the last group."""
    group, running = np.zeros((len(table) + 1, table.shape[3]), dtype=np.intp), np.zeros(table.shape[2:])
    for row, (_, expected) in enumerate(table):
        running += expected
        closes = is_enough(running)
        running *= ~closes
        group[row + 1] = group[row] + closes
    group = np.minimum(group[:-1], (group[-1] - 1).clip(0))
    places = group[:, None, None] * table[0].size + np.arange(table[0].size).reshape(table.shape[1:])
    return np.asarray(np.bincount(places.ravel(), table.ravel(), table.size), float).reshape(table.shape)
