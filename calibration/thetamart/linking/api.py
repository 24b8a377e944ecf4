"""Linking from Python: constants from two sets of parameters, and fits that link as they estimate."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit

from thetamart.errors import NotEstimable, Refusal, some_of
from thetamart.irt.curves import Guessing, PartialCredit
from thetamart.irt.fitting import NO_THRESHOLDS, Fit
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Table, as_frame, as_scores
from thetamart.linking.constants import ANCHOR_METHODS, constants
from thetamart.linking.forms import PARAMETERS, Form
from thetamart.linking.joint import JointFit, fit_jointly
from thetamart.options import FitOptions


@dataclass(frozen=True)
class Link:
    """theta_base = slope * theta_new + intercept. So b becomes slope * b + intercept, and a becomes a / slope."""

    slope: float
    intercept: float
    method: str
    anchors: list[Hashable]
    left_out: list[Hashable]  # shared items that lack a or b on one side


def link(
    new_items: pd.DataFrame | Fit, base_items: pd.DataFrame | Fit, method: str = "stocking_lord", D: float = 1.0
) -> Link:
    """The constants that put `new_items` on the scale of `base_items`. It does not screen for drift.

    Each is a fit, or a frame by item with `a`, `b` and perhaps `c`. Items of one name are the anchors.
    `D` is the constant in the logit D a (theta - b), which published parameters often set to 1.7.
    """
    if method not in ANCHOR_METHODS:
        raise Refusal(f"The method must be one of {', '.join(ANCHOR_METHODS)}, not {method}.")
    (new_names, new), (base_names, base) = _parameters(new_items, D), _parameters(base_items, D)
    in_base = {name: column for column, name in enumerate(base_names)}
    shared = [(name, column, in_base[name]) for column, name in enumerate(new_names) if name in in_base]
    is_known = [np.isfinite(model.table).all(axis=0) & (model.table[0] != 0) for model in (new, base)]
    anchors = {name: (i, j) for name, i, j in shared if is_known[0][i] and is_known[1][j]}
    if len(anchors) < 2:
        raise NotEstimable(
            "too_few_anchors" if shared else "nothing_shared",
            f"A link needs at least 2 items with a and b on both sides, and there are {len(anchors)}. "
            "Items are matched by the frames' index, or by a column named item or content_id.",
        )
    in_new, in_base_model = np.array(list(anchors.values())).T
    new, base = new.only(in_new), base.only(in_base_model)
    same_unit = bool((new.table[0] == D).all() and (base.table[0] == D).all())
    if not same_unit and min(np.ptp(new.difficulties), np.ptp(base.difficulties)) == 0 and method == "mean_sigma":
        raise NotEstimable("poor_coverage", "Mean-sigma needs anchors that differ in difficulty.")
    slope, intercept = constants(new, base, method, same_unit)
    if not 0 < slope < np.inf:
        raise NotEstimable("unstable_anchors", "The anchors give no positive slope. Check them for reversed keys.")
    return Link(slope, intercept, method, list(anchors), [name for name, _, _ in shared if name not in anchors])


def _parameters(items: pd.DataFrame | Fit, D: float) -> tuple[list[Hashable], ItemModel]:
    """A model with a column for every item, which is NaN where the item lacks a parameter."""
    if isinstance(items, Fit):
        if items.options.has_part_marks:
            form = Form("", items.items.assign(a=items.items["a"].where(items.items["b"].notna())), items.thresholds)
            return form.names.tolist(), form.model
        items = items.items
    columns = items.columns.tolist()
    if "a" not in columns or "b" not in columns:
        raise Refusal(f"Item parameters need the columns a and b, but these have {some_of(columns)}.")
    names = next((items[name] for name in ("item", "content_id") if name in columns), items.index).tolist()
    if len(set(names)) < len(names):
        raise Refusal(f"The item {pd.Series(names).mode()[0]} has two rows. Give one form's parameters at a time.")
    a, b = D * items["a"].to_numpy(float), items["b"].to_numpy(float)
    rows = [a, -a * b]
    if "c" in columns and (c := np.nan_to_num(items["c"].to_numpy(float))).any():
        rows.append(logit(c.clip(1e-12)))
    every, family = np.arange(len(a)), Guessing if len(rows) == 3 else PartialCredit
    return names, ItemModel(every, every >= 0, family, np.array(rows), np.ones((1, len(a))), 0 * every, 1.0)


def fit_concurrent(groups: Mapping[Hashable, Table], **options: object) -> JointFit:
    """One fit of several groups, in which columns of one name are one item. Options are those of `fit`.

    The first group is N(0, 1). The mean and SD of each other group are estimated.
    """
    checked = FitOptions.checked(options)
    frames = {name: as_frame(responses) for name, responses in groups.items()}
    return fit_jointly({name: (as_scores(f, checked.has_part_marks), f.columns) for name, f in frames.items()}, checked)


def fit_fixed(responses: Table, fixed_items: pd.DataFrame | Fit, **options: object) -> JointFit:
    """Fits one group with some items fixed, and estimates its mean and SD on their scale. It releases none."""
    checked, frame = FitOptions.checked(options), as_frame(responses)
    is_fit = isinstance(fixed_items, Fit)
    fixed = Form("", fixed_items.items, fixed_items.thresholds) if is_fit else published_form("", fixed_items)  # type: ignore[arg-type]
    if (fixed.model.family is Guessing) != (checked.model == "3pl") or (checked.shares_slope and not fixed.is_rasch):
        raise Refusal(f"The fixed items are not of the model {checked.model}. Give the model that they come from.")
    return fit_jointly({"group": (as_scores(frame, checked.has_part_marks), frame.columns)}, checked, fixed)


def published_form(name: str, parameters: pd.DataFrame) -> Form:
    """From a frame by item with a, b, and perhaps c and standard errors. a and b count as uncorrelated."""
    names, _ = _parameters(parameters, 1.0)
    items = parameters.reindex(columns=PARAMETERS).astype(float).set_axis(pd.Index(names))
    a, b, slope_variance = items["a"].where(items["b"].notna()), items["b"], items["a_se"].fillna(0) ** 2
    items = items.assign(
        a=a,
        c=items["c"].fillna(0).clip(1e-12) if (items["c"] > 0).any() else np.nan,
        d=-a * b,
        d_se=np.sqrt((a * items["b_se"]) ** 2 + b**2 * slope_variance),
        ad_covariance=-b * slope_variance,
        reason=None,
        used_in_scores=True,
    )
    return Form(name, items, NO_THRESHOLDS)
