"""A form: one exam's questions in one lesson, or a bank's, with their parameters on one scale."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from thetamart.irt.item_model import ItemModel

PARAMETERS = ["a", "b", "c", "d", "a_se", "b_se", "c_se", "d_se", "ad_covariance"]


@dataclass(frozen=True)
class Form:
    name: str
    items: pd.DataFrame  # as in a Fit. An item without an estimate has NaN
    thresholds: pd.DataFrame
    ability_sd: float = 1.0
    n_persons: float = np.inf  # a bank defines its scale, so that has no sampling error
    scope: str | None = None  # content ids match only within one scope
    subtopics: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def model(self) -> ItemModel:
        """Of reported, not standardised, ability."""
        return ItemModel.from_tables(self.items, self.thresholds, 1.0)

    @cached_property
    def names(self) -> pd.Index:
        """Of the model's items."""
        return self.items.index[self.model.columns]

    @property
    def is_rasch(self) -> bool:
        return bool((self.model.table[0] == 1).all())

    def model_of(self, names: pd.Index) -> ItemModel:
        return self.model.only(self.names.get_indexer(names))

    def shared_with(self, other: "Form") -> pd.Index:
        return self.items.index[self.items.index.isin(other.items.index) & (self.scope == other.scope)]

    def rescaled(self, slope: float, intercept: float) -> "Form":
        """On the scale theta' = slope * theta + intercept, where a' = a / slope and d' = d - a' * intercept."""
        old, shift = self.items, intercept / slope
        slope_variance = old["a_se"].fillna(0) ** 2
        items = old.assign(
            a=old["a"] / slope,
            b=old["b"] * slope + intercept,
            d=old["d"] - old["a"] * shift,
            a_se=old["a_se"] / slope,
            b_se=old["b_se"] * slope,
            d_se=np.sqrt(old["d_se"] ** 2 - 2 * shift * old["ad_covariance"] + shift**2 * slope_variance),
            ad_covariance=(old["ad_covariance"] - shift * slope_variance) / slope,
        )
        thresholds = self.thresholds
        if not thresholds.empty:
            points = thresholds["to_score"] - thresholds.groupby(level=0)["from_score"].transform("min")
            thresholds = thresholds.assign(
                intercept=thresholds["intercept"] - points * old["a"].loc[thresholds.index].to_numpy() * shift,
                threshold=thresholds["threshold"] * slope + intercept,
                threshold_se=thresholds["threshold_se"] * slope,
            )
        return replace(self, items=items, thresholds=thresholds, ability_sd=self.ability_sd * slope)
