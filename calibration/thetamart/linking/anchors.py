"""Decides which shared questions can anchor a link, and whether enough of them are left."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from thetamart.errors import some_of
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Floats
from thetamart.irt.quadrature import Grid
from thetamart.linking.constants import constants
from thetamart.linking.forms import Form
from thetamart.options import LinkOptions

_LEAST_CORRELATION = 0.6  # of the shared questions' facilities
_POPULATION = Grid.with_spacing(0.25)
_UNANSWERED = ("too_few_responses", "none_correct")


@dataclass(frozen=True)
class Screened:
    anchors: pd.DataFrame  # a row per shared question, with its status and the evidence
    status: str  # linked, or why not
    explanation: str

    @property
    def kept(self) -> pd.Index:
        return self.anchors.index[self.anchors["status"] == "kept"]


def screen(new: Form, base: Form, options: LinkOptions) -> Screened:
    shared = new.shared_with(base)
    anchors = pd.DataFrame([_usability(name, new, base, options) for name in shared], shared, ["status", "evidence"])
    anchors[["a", "b"]] = new.items.loc[shared, ["a", "b"]]
    anchors[["reference_a", "reference_b"]] = base.items.loc[shared, ["a", "b"]]
    usable = shared[anchors["status"] == "kept"]
    if len(usable) >= options.min_anchors:
        anchors = _set_drifting_aside(anchors, usable, new, base, options)
    return Screened(anchors, *_verdict(anchors, new, base, options))


def _usability(name: str, new: Form, base: Form, options: LinkOptions) -> tuple[str, str | None]:
    if name in options.excluded_anchors:
        return "excluded", "The setting linking.excluded_anchors names it."
    for form in (new, base):
        a, b, reason = (form.items.at[name, column] for column in ("a", "b", "reason"))
        if reason in _UNANSWERED:
            return "not_answered", f"In {form.name}, too few answered it, or nobody was right."
        if pd.isna(b) or not np.greater(a, 0) or reason in ("extreme_slope", "identical_responses"):  # type: ignore[arg-type]
            return "unusable", f"In {form.name} it has no usable estimate ({str(reason).replace('_', ' ')})."
    if new.model.scores_of(new.names.get_loc(name)) != base.model.scores_of(base.names.get_loc(name)):
        return "unusable", "It was not seen to take the same scores in both."
    return "kept", None


def _set_drifting_aside(
    anchors: pd.DataFrame, usable: pd.Index, new: Form, base: Form, options: LinkOptions
) -> pd.DataFrame:
    """One at a time and worst first, since a drifting anchor pulls the link and makes the others look off."""
    models = new.model_of(usable), base.model_of(usable)
    columns = ["a", "d", "a_se", "d_se", "ad_covariance"]
    estimates = [form.items.loc[usable, columns].fillna(0).to_numpy(float).T for form in (new, base)]
    is_kept = np.ones(len(usable), dtype=bool)
    while True:
        link = constants(models[0].only(is_kept), models[1].only(is_kept), "haebara", new.is_rasch)
        rmsd = _curve_gaps(*models, new.ability_sd, *link)
        chi2 = _wald(estimates[0], estimates[1], *link)
        p = np.minimum(1, chdtrc(2 - new.is_rasch, chi2) * len(usable))
        drifts = is_kept & (rmsd > options.drift_rmsd) & (p < options.drift_alpha)
        if not drifts.any() or is_kept.sum() < options.min_anchors:
            break
        is_kept[np.argmax(rmsd * drifts)] = False

    found = anchors.join(pd.DataFrame({"rmsd": rmsd, "chi2": chi2, "p_bonferroni": p}, usable))
    harder = link[0] * models[0].difficulties + link[1] - models[1].difficulties
    for position in np.flatnonzero(~is_kept).tolist():
        found.loc[usable[position], ["status", "evidence"]] = [
            "drifted",
            f"It is {abs(harder[position]):.2f} {'harder' if harder[position] > 0 else 'easier'} than in {base.name}, "
            f"judged by the other anchors. Its curves differ by {rmsd[position]:.3f} on average.",
        ]
    return found


def _curve_gaps(new: ItemModel, base: ItemModel, ability_sd: float, slope: float, intercept: float) -> Floats:
    """The root mean square gap between an item's two curves over the new group, as a share of its marks."""
    theta = ability_sd * _POPULATION.nodes
    gaps = new.curves(theta).mean - base.curves(slope * theta + intercept).mean
    return np.asarray(np.sqrt(gaps**2 @ np.exp(_POPULATION.log_weights)) / new.ranges)


def _wald(new: Floats, base: Floats, slope: float, intercept: float) -> Floats:
    """For equal (a, d), on the new scale. The rows of both tables are a, d, a_se, d_se and their covariance."""
    to_new = np.array([[slope, 0], [intercept, 1]])
    new_covariance, base_covariance = (np.array([[t[2] ** 2, t[4]], [t[4], t[3] ** 2]]).T for t in (new, base))
    gap = (new[:2] - to_new @ base[:2]).T
    precision = np.linalg.pinv(new_covariance + to_new @ base_covariance @ to_new.T, hermitian=True)
    return np.asarray(np.einsum("jk,jkl,jl->j", gap, precision, gap))


def _verdict(anchors: pd.DataFrame, new: Form, base: Form, options: LinkOptions) -> tuple[str, str]:
    kept, drifted, unanswered = (anchors.index[anchors["status"] == s] for s in ("kept", "drifted", "not_answered"))
    n_items = len(new.items)
    needed = max(options.min_anchors, int(np.ceil(options.min_anchor_share * n_items - 1e-9)))
    needs = f"A link needs {needed}: at least {options.min_anchors}, and {options.min_anchor_share:.0%} of the lesson."
    if anchors.empty:
        is_scoped = bool(new.items.index.isin(base.items.index).any())
        return "nothing_shared", f"It shares no question with {base.name}." + is_scoped * (
            " Some ids are equal, but their content scopes differ. If they are the same questions, give both "
            "exams one content_scope, or load both with --shared-ids."
        )
    if (new.model.family, new.is_rasch) != (base.model.family, base.is_rasch):
        return "model_differs", f"It was fitted with another model than {base.name}. Set the same model for both."
    if len(drifted) > options.max_drifted_share * (len(kept) + len(drifted)) or (
        len(kept) < needed <= len(kept) + len(drifted)
    ):
        return "unstable_anchors", (
            f"{len(drifted)} of the {len(anchors)} questions shared with {base.name} behave differently: "
            f"{some_of(drifted, 5)}. Check that equal ids are the same questions, with the same keys."
        )
    if len(kept) < needed <= len(kept) + len(unanswered):
        return "anchors_not_answered", (
            f"{len(unanswered)} of the {len(anchors)} questions shared with {base.name} have too few answers in "
            f"one of the two: {some_of(unanswered, 5)}. {needs}"
        )
    if len(kept) < needed:
        status = "too_few_anchors" if len(kept) < options.min_anchors else "poor_coverage"
        return status, f"Only {len(kept)} of its {n_items} questions can anchor it to {base.name}. {needs}"
    if not _line_up(anchors.loc[kept.union(drifted)], new, base, options):
        return "unstable_anchors", (
            f"The questions shared with {base.name} do not line up as a set. Check that equal ids "
            "are the same questions, and that both groups are large enough to show it."
        )
    aside = f", and {len(anchors) - len(kept)} set aside" * (len(kept) < len(anchors))
    return "linked", f"Linked to {base.name} by {len(kept)} anchors{aside}."


def _line_up(anchors: pd.DataFrame, new: Form, base: Form, options: LinkOptions) -> bool:
    """Few answers let unrelated questions pass the drift test one by one, but not together."""
    kept = anchors[anchors["status"] == "kept"]
    all_differ = chdtrc((2 - new.is_rasch) * (len(kept) - 1), kept["chi2"].sum()) < options.drift_alpha / 10
    if all_differ and kept["rmsd"].median() > options.drift_rmsd:
        return False
    models = [form.model_of(anchors.index) for form in (new, base)]
    facilities = [m.curves(_POPULATION.nodes).mean @ np.exp(_POPULATION.log_weights) / m.ranges for m in models]
    return bool(
        min(map(np.ptp, facilities)) > 0 and np.corrcoef(facilities[0], facilities[1])[0, 1] >= _LEAST_CORRELATION
    )
