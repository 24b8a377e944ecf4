"""Statistics that need no model: proportions, correlations with the other questions, alpha, options."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from thetamart.irt.blocks import chunks
from thetamart.irt.matrix import MISSING, Floats, Mask, Scores

NO_ANSWER, OTHER = "(no answer)", "(other)"
FIFTHS = [f"share_fifth_{number}" for number in range(1, 6)]
_MOST_OPTIONS = 12


@dataclass(frozen=True)
class Choices:
    """The option that each person chose on each item, as positions in `labels`. -1 is not presented."""

    codes: NDArray[np.signedinteger]
    labels: list[str]


class Totals:
    """A person's standing is the mean of their scores less each item's mean, over the items they saw.

    With complete data that is the total score, rescaled. With booklets it allows for their difficulty.
    """

    def __init__(self, scores: Scores) -> None:
        self.scores, self.columns = scores, np.ascontiguousarray(scores.T)
        self.n = (self.columns != MISSING).sum(axis=1)
        self.mean = self.columns.clip(0).sum(axis=1) / self.n.clip(1)
        self.n_seen, self.total = (scores != MISSING).sum(axis=1), scores.clip(0).sum(axis=1)
        self.excess = np.concatenate([self.deviations(rows).sum(axis=1) for rows in chunks(len(scores))])

    def deviations(self, rows: slice) -> Floats:
        return np.where(self.scores[rows] == MISSING, 0, self.scores[rows] - self.mean)

    def by_item(self) -> Iterator[tuple[Mask, Floats, Floats]]:
        """Per item: who saw it, their scores, and their standing on the other items."""
        for column, mean in zip(self.columns, self.mean, strict=True):
            seen = column != MISSING
            own = column[seen].astype(float)
            yield seen, own, (self.excess[seen] - own + mean) / (self.n_seen[seen] - 1).clip(1)


def _correlation(x: Floats, y: Floats) -> float:
    if len(x) < 2 or np.ptp(x) < 1e-12 or np.ptp(y) < 1e-12:
        return np.nan
    x, y = x - x.mean(), y - y.mean()
    return float(x @ y / np.sqrt((x @ x) * (y @ y)))


def item_statistics(totals: Totals) -> pd.DataFrame:
    standing = totals.excess / totals.n_seen.clip(1)
    rows = [(_correlation(own, standing[seen]), _correlation(own, rest)) for seen, own, rest in totals.by_item()]
    mean = np.where(totals.n > 0, totals.mean, np.nan)
    frame = pd.DataFrame({"n": totals.n, "mean_score": mean, "p": mean / totals.columns.max(axis=1, initial=1)})
    return frame.join(pd.DataFrame(rows, columns=["item_total_r", "item_rest_r"]))


def alpha(totals: Totals) -> float:
    """Cronbach's. With gaps it uses the mean covariance of pairs seen together, at the mean test length."""
    squares = sum(float((totals.deviations(rows) ** 2).sum()) for rows in chunks(len(totals.scores)))
    variance = squares / totals.n_seen.sum()
    covariance = (totals.excess @ totals.excess - squares) / (totals.n_seen @ (totals.n_seen - 1.0))
    length = totals.n_seen[totals.n_seen > 0].mean()
    return float(length * covariance / (variance + (length - 1) * covariance))


def option_statistics(totals: Totals, choices: Choices, keys: list[set[str]]) -> pd.DataFrame:
    """A row per item and option, with the share who chose it in each fifth of the other items' score.

    An option is keyed if the key lists it or, where there is no key, if it was scored right.
    """
    rows = []
    for item, (seen, own, rest) in enumerate(totals.by_item()):
        codes, chosen = np.unique(choices.codes[seen, item], return_inverse=True)
        labels = np.array([choices.labels[code] if code >= 0 else NO_ANSWER for code in codes], dtype=object)
        if set(labels) <= {NO_ANSWER}:
            continue
        labels[np.argsort(-np.bincount(chosen), kind="stable")[_MOST_OPTIONS:]] = OTHER
        labels, merged = np.unique(labels, return_inverse=True)
        chosen, n = merged[chosen], len(chosen)
        counts = np.bincount(chosen)
        share, deviation = counts / n, rest - rest.mean()
        spread = np.sqrt(share * (1 - share) * (deviation @ deviation) * n)
        r_rest = np.bincount(chosen, deviation) / np.where(spread > 1e-9, spread, np.nan)
        mean_rest = np.bincount(chosen, totals.total[seen] - own) / counts
        fifth = np.searchsorted(np.quantile(rest, [0.2, 0.4, 0.6, 0.8]) + 1e-9, rest)
        table = np.bincount(5 * chosen + fifth, minlength=5 * len(labels)).reshape(-1, 5)
        by_fifth = table / np.where(table.sum(axis=0) > 0, table.sum(axis=0), np.nan)
        was_right, key = np.bincount(chosen, own == max(own.max(), 1)) / counts > 0.5, keys[item]
        for at, label in enumerate(labels):
            is_key = label in key if key else bool(was_right[at]) and label not in (NO_ANSWER, OTHER)
            rows.append((item, label, is_key, counts[at], share[at], mean_rest[at], r_rest[at], *by_fifth[at]))
    return pd.DataFrame(rows, columns=["item", "option", "is_key", "n", "proportion", "mean_rest", "r_rest", *FIFTHS])
