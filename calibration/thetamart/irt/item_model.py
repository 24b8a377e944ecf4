"""A lesson's estimated items as a function of ability, rebuilt from the tables that a fit reports."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from thetamart.irt.curves import Curves, Guessing, PartialCredit
from thetamart.irt.matrix import MISSING, Floats, Indices, Mask, Scores
from thetamart.irt.quadrature import Grid, sufficient_spacing


@dataclass(frozen=True)
class ItemModel:
    """Abilities here are standardised. Reported ones are these times `ability_sd`."""

    columns: Indices  # which of the lesson's items these are
    is_scored: Mask  # false for the twin of an earlier item
    family: type[Curves]
    table: Floats
    steps: Floats
    lowest: Indices
    ability_sd: float

    @classmethod
    def from_tables(cls, items: pd.DataFrame, thresholds: pd.DataFrame, ability_sd: float) -> "ItemModel":
        columns = np.flatnonzero(items["a"].notna())
        slope, guessing, intercept = (items[name].to_numpy(float)[columns] for name in ("a", "c", "d"))
        intercepts, steps, lowest = intercept[None], np.ones((1, len(columns))), np.zeros(len(columns), dtype=np.intp)
        if not thresholds.empty:
            thresholds = thresholds.sort_values("to_score")
            item, step = (
                items.index[columns].get_indexer(thresholds.index),
                thresholds.groupby(level=0).cumcount().to_numpy(),
            )
            intercepts, steps = np.zeros((2, step.max() + 1, len(columns)))
            lowest[item[step == 0]] = thresholds["from_score"][step == 0]
            intercepts[step, item], steps[step, item] = thresholds["intercept"], thresholds["to_score"] - lowest[item]
        guesses = not np.isnan(guessing).all()
        table = np.vstack([slope * ability_sd, intercepts, *([logit(guessing)] if guesses else [])])
        is_scored = items["used_in_scores"].to_numpy(bool)[columns]
        return cls(columns, is_scored, Guessing if guesses else PartialCredit, table, steps, lowest, ability_sd)

    @property
    def ranges(self) -> Floats:
        return np.asarray(self.steps.max(axis=0))

    @property
    def difficulties(self) -> Floats:
        """Where an item's lowest and highest scores are equally likely, guessing aside."""
        highest = self.table[1 + self.steps.argmax(axis=0), np.arange(len(self.columns))]
        return np.asarray(-highest / (self.table[0] * self.ranges))

    def scores_of(self, column: Any) -> tuple[int, ...]:
        steps = self.steps[:, column]
        return tuple(self.lowest[column] + np.append(0, steps[steps > 0]).astype(int))

    def only(self, kept: Mask | Indices) -> "ItemModel":
        columns = {
            name: getattr(self, name)[..., kept] for name in ("columns", "is_scored", "table", "steps", "lowest")
        }
        return replace(self, **columns)

    def curves(self, theta: Floats) -> Curves:
        return self.family(theta, self.table, self.steps)

    @cached_property
    def grid(self) -> Grid:
        """It depends on the items alone, so a person gets the same score alone as in a crowd."""
        steepness = np.abs(self.table[0]) * self.ranges
        sharpest = self.curves(np.linspace(-4, 4, 65)).information.sum(axis=0).max()
        return Grid.with_spacing(0.8 * sufficient_spacing(sharpest, steepness.max()))

    def recode(self, scores: Scores) -> Scores:
        """These items' columns, counted from each one's lowest score and kept within its range."""
        own = scores.take(self.columns, axis=1)
        shifted = (own - self.lowest.astype(np.int8)).clip(0, self.ranges.astype(np.int8))
        return np.where(own == MISSING, own, shifted)

    def simulate(self, theta: Floats, rng: np.random.Generator) -> Scores:
        """Recoded scores: (persons, items)."""
        at_least = np.tensordot(np.tri(len(self.steps)).T, self.curves(theta).above_lowest, 1)
        reached = rng.random(at_least.shape[1:]) < at_least
        return np.ascontiguousarray((reached * self.steps[:, :, None]).max(axis=0).T, dtype=np.int8)
