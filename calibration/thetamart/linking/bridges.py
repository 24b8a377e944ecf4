"""A bridge: what puts one form on the scale of one other, by anchors or by a design that the user declares."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable
from thetamart.irt.matrix import Scores, pattern_order
from thetamart.linking.anchors import screen
from thetamart.linking.constants import ANCHOR_METHODS, constants
from thetamart.linking.forms import Form
from thetamart.linking.joint import fit_jointly
from thetamart.linking.transformation import Transformation, jackknife
from thetamart.options import FitOptions, LinkOptions


class People(Protocol):
    """Who sat the exams of one lesson. Responses are read only for the methods that need them."""

    options: FitOptions

    def count_shared(self, exam: str, other: str) -> int: ...

    def responses(self, exam: str, also_in: str | None = None) -> Scores:
        """With a column per item of the exam's form. Raises NotEstimable if the run does not hold them."""


@dataclass(frozen=True)
class Bridge:
    new: Form
    base: Form
    design: str
    status: str  # linked, or why not
    explanation: str
    transformations: dict[str, Transformation] = field(default_factory=dict)  # by method
    anchors: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["status"]))

    @property
    def holds(self) -> bool:
        return self.status == "linked"

    @property
    def kept(self) -> pd.Index:
        return self.anchors.index[self.anchors["status"] == "kept"]

    def by(self, method: str) -> Transformation:
        """A declared design has one transformation, whatever the method for anchors."""
        return self.transformations.get(method) or self.transformations[self.design]


def by_anchors(new: Form, base: Form, options: LinkOptions, shown_method: str) -> Bridge:
    found = screen(new, base, options)
    if found.status != "linked":
        return Bridge(new, base, "common_items", found.status, found.explanation, anchors=found.anchors)
    kept, anchors = found.kept, found.anchors
    new_model, base_model = new.model_of(kept), base.model_of(kept)
    subsets = [(new_model.only(others), base_model.only(others)) for others in ~np.eye(len(kept), dtype=bool)]
    transformations: dict[str, Transformation] = {}
    for method in ANCHOR_METHODS:
        whole = constants(new_model, base_model, method, new.is_rasch)
        without_each = np.array([constants(*subset, method, new.is_rasch) for subset in subsets])
        transformations[method] = Transformation(*whole, jackknife(kept, without_each)).with_sampling(new, base)
        if method == shown_method:
            anchors = anchors.join(pd.DataFrame(without_each - whole, kept, ["slope_change", "intercept_change"]))
    return Bridge(new, base, "common_items", "linked", found.explanation, transformations, anchors)


def by_equivalent_groups(new: Form, base: Form) -> Bridge:
    """Both groups come from one population, and each fit has already set its group's mean and SD alike."""
    explanation = f"Linked to {base.name} on the declaration that the forms were assigned at random."
    transformations = {"equivalent_groups": Transformation().with_sampling(new, base)}
    return Bridge(new, base, "equivalent_groups", "linked", explanation, transformations)


def by_common_persons(new: Form, base: Form, people: People, options: LinkOptions) -> Bridge:
    """Matches the latent mean and SD of the shared people, which measurement error does not inflate."""
    n = people.count_shared(new.name, base.name)
    try:
        if n < options.min_common_persons:
            raise NotEstimable(
                "too_few_common_persons",
                f"It shares {n:,} people with {base.name}, and a link needs {options.min_common_persons:,}.",
            )
        on_new, on_base = _latent_moments(new, base, people), _latent_moments(base, new, people)
    except NotEstimable as refusal:
        return Bridge(new, base, "common_persons", refusal.reason, refusal.message)

    slope = 1.0 if new.is_rasch else on_base["sd"] / on_new["sd"]
    # The people are the same, so only the part of each error that comes from measuring them is left.
    mean_variance, log_sd_variance = 0.0, 0.0
    for moments, unit in ((on_new, slope), (on_base, 1.0)):
        mean_variance += unit**2 * max(moments["mean_se"] ** 2 - moments["sd"] ** 2 / moments["n"], 0)
        log_sd_variance += max((moments["sd_se"] / moments["sd"]) ** 2 - 0.5 / moments["n"], 0) * (not new.is_rasch)
    errors = {
        ("shared mean", new.name): np.array([0, np.sqrt(mean_variance)]),
        ("shared sd", new.name): np.array([1, -on_new["mean"]]) * slope * np.sqrt(log_sd_variance),
    }
    link = Transformation(slope, on_base["mean"] - slope * on_new["mean"], errors).with_sampling(new, base)
    explanation = f"Linked to {base.name} by {n:,} people, on the declaration that they did not change in between."
    return Bridge(new, base, "common_persons", "linked", explanation, {"common_persons": link})


def _latent_moments(form: Form, other: Form, people: People) -> "pd.Series[float]":
    scores = people.responses(form.name, also_in=other.name)
    group = scores[pattern_order(scores)], form.items.index
    return fit_jointly({form.name: group}, people.options, form).groups.iloc[0]
