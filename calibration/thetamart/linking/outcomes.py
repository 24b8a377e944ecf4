"""What a link tells: how well its anchors cover the lesson, the trend, and equivalent raw scores."""

from typing import Any

import numpy as np
import pandas as pd

from thetamart.irt.matrix import Floats
from thetamart.linking.bridges import Bridge
from thetamart.linking.forms import Form
from thetamart.linking.placing import Placement

_ABILITIES = np.linspace(-12, 12, 4801)


def coverage(bridge: Bridge) -> dict[str, object]:
    """Difficulties are on the exam's own scale."""
    form, kept = bridge.new, bridge.kept
    b = form.items["b"]
    return {
        "n_shared_items": len(bridge.anchors),
        "n_anchors": len(kept),
        "anchor_share": len(kept) / len(b),
        "anchor_b_min": b[kept].min(),
        "anchor_b_max": b[kept].max(),
        "anchor_b_sd": b[kept].std(),
        "lesson_b_sd": b.std(),
        "n_anchor_subtopics": len({topic for name in kept for topic in form.subtopics.get(name, [])}),
        "n_subtopics": len({topic for topics in form.subtopics.values() for topic in topics}),
    }


def trend(placement: Placement, base: Form | None) -> dict[str, float]:
    """The cohort's mean and the questions' mean difficulty, with 95% intervals. `base` is the base exam's form."""
    form, path, link = placement.form, placement.path, placement.transformations[placement.method]
    assert placement.linked is not None
    b, own_mean = placement.linked.items["b"], form.items["b"].mean()
    of_values = link.without_sampling(form.name)
    noise = link.slope**2 * _noise_of_mean(form, path[0].kept if path else form.names[:0])
    # For the base, the error of its own origin and unit stands where the others have the link's.
    variance = noise + (of_values.variance_at(own_mean) if path else _sampling_variance(form, own_mean))
    estimates = {"mean_theta": (link.intercept, link.variance_at(0), 0.0), "mean_b": (b.mean(), variance, own_mean)}
    if base and path:
        to_base = path[-1].kept if path[-1].base.name == base.name else base.names[:0]
        variance = noise + _noise_of_mean(base, to_base) + of_values.without_sampling(base.name).variance_at(own_mean)
        estimates["b_change"] = b.mean() - base.items["b"].mean(), variance, own_mean

    values = {"sd_theta": placement.linked.ability_sd, "median_b": b.median(), "n_without_b": b.isna().sum()}
    for name, (value, variance, theta) in estimates.items():
        margin = link.margin(theta, variance := max(variance, 0))
        values |= {
            name: value,
            f"{name}_se": variance**0.5,
            f"{name}_low": value - margin,
            f"{name}_high": value + margin,
        }
    (values["slope_variance"], values["covariance"]), (_, values["intercept_variance"]) = of_values.covariance
    return values


def _sampling_variance(form: Form, b: Any) -> Any:
    """The part of a difficulty's variance that comes from the sample's own mean and SD, and so is common to all."""
    return (form.ability_sd**2 + (not form.is_rasch) * b**2 / 2) / form.n_persons


def _noise_of_mean(form: Form, anchors: pd.Index) -> float:
    """The variance of a form's mean difficulty on a given scale, less what its anchors pass on to the link."""
    items = form.items.dropna(subset="b")
    own = (items["b_se"] ** 2 - _sampling_variance(form, items["b"])).clip(1e-9)
    passed_on = 2 * len(anchors) / (1 / own[anchors]).sum() if len(anchors) else 0.0
    return float((own.mean() - passed_on) / max(len(own), 1))


def true_score_conversions(linked: Form, base: Form) -> pd.DataFrame:
    """Each raw score of a form, the ability that expects it, and the score that this expects on the base form.

    No ability expects a score below the chance level or a perfect one. There the line runs straight to the
    lowest and the highest scores of both forms (Kolen and Brennan).
    """
    (curve, highest), (base_curve, base_highest) = _test_curve(linked), _test_curve(base)
    scores, rises = np.arange(highest + 1), np.diff(curve, prepend=-1) > 0
    is_inside = rises & (curve > 0) & (curve < highest)
    theta = np.interp(scores, curve[is_inside], _ABILITIES[is_inside], left=np.nan, right=np.nan)
    equivalent = np.interp(scores, np.r_[0, curve[is_inside], highest], np.r_[0, base_curve[is_inside], base_highest])
    return pd.DataFrame({"score": scores, "theta": theta, "base_score": equivalent})


def _test_curve(form: Form) -> tuple[Floats, int]:
    """A question that does not rise with ability adds its score at the cohort's mean, so the curve never falls."""
    model, others = form.model, form.items[form.items["a"].isna()]
    expected = model.curves(_ABILITIES).mean
    expected[model.table[0] <= 0] = expected[model.table[0] <= 0, len(_ABILITIES) // 2, None]
    constant = model.lowest.sum() + (others["n_correct"] / others["n"]).sum()
    return expected.sum(axis=0) + constant, int(model.ranges.sum() + model.lowest.sum() + len(others))
