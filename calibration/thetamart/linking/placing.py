"""Places every exam of a lesson on the base scale: directly, through other exams, or on an item bank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import networkx
import pandas as pd

from thetamart.errors import NotEstimable, some_of
from thetamart.linking import bridges
from thetamart.linking.bridges import Bridge, People
from thetamart.linking.constants import ANCHOR_METHODS
from thetamart.linking.forms import PARAMETERS, Form
from thetamart.linking.joint import JointFit, fit_jointly
from thetamart.linking.transformation import Transformation
from thetamart.options import LinkOptions

# The fits that link as they estimate take their errors, and the effect of each anchor, from this method.
_USUAL = "stocking_lord"


@dataclass(frozen=True)
class Placement:
    """An exam that is not linked has no transformations and no linked form."""

    form: Form
    status: str
    explanation: str
    method: str  # the one that the linked values use
    path: Sequence[Bridge] = ()  # from this exam to the base. If it is not linked, the bridge that failed
    transformations: dict[str, Transformation] = field(default_factory=dict)
    linked: Form | None = None

    @classmethod
    def along(cls, form: Form, path: Sequence[Bridge], method: str) -> "Placement":
        is_declared = path and all(bridge.design != "common_items" for bridge in path)
        method = path[0].design if is_declared else method
        transformations = {}
        for name in ANCHOR_METHODS if path and not is_declared else [method]:
            transformations[name] = Transformation()
            for bridge in path:
                transformations[name] = transformations[name].then(bridge.by(name))
        chosen = transformations[method]
        explanation = path[0].explanation if path else "This is the base: its scale is the common one."
        return cls(
            form, "linked", explanation, method, path, transformations, form.rescaled(chosen.slope, chosen.intercept)
        )

    def refitted(self, method: str, fit: JointFit, names: pd.Index) -> "Placement":
        """With the parameters and the group's moments of a joint fit, which knows its items by `names`."""
        group, own = fit.groups.to_dict("index")[self.form.name], self.form.items.index
        usual = self.transformations.get(_USUAL, Transformation())
        link = Transformation(1.0 if self.form.is_rasch else float(group["sd"]), float(group["mean"]), usual.errors)
        items = self.form.items.assign(**fit.items.loc[names, PARAMETERS].set_axis(own))
        thresholds = fit.thresholds[fit.thresholds.index.isin(names)].rename(dict(zip(names, own, strict=True)))
        linked = replace(self.form, items=items, thresholds=thresholds, ability_sd=float(group["sd"]))
        others = self.transformations if self.path else {}
        return replace(self, method=method, transformations=others | {method: link}, linked=linked)


def place_on_base(
    forms: Sequence[Form], declared: Mapping[frozenset[str], str], people: People, method: str, options: LinkOptions
) -> list[Placement]:
    """The first form is the base, and the others follow from near to far.

    Each takes the shortest path through forms that come before it. Only if there is none does it try later
    ones, so a new year does not move a link that held without it.
    """
    by_name, anchor_method = {form.name: form for form in forms}, method if method in ANCHOR_METHODS else _USUAL

    def closeness(new: str, base: str) -> float:
        return float("inf") if frozenset((new, base)) in declared else len(by_name[new].shared_with(by_name[base]))

    @cache
    def bridge(new: str, base: str) -> Bridge:
        pair, design = (by_name[new], by_name[base]), declared.get(frozenset((new, base)))
        if design == "equivalent_groups":
            return bridges.by_equivalent_groups(*pair)
        if design == "common_persons":
            return bridges.by_common_persons(*pair, people, options)
        return bridges.by_anchors(*pair, options, anchor_method)

    paths: dict[str, list[Bridge]] = {forms[0].name: []}
    n_placed = 0
    while n_placed < (n_placed := len(paths)):
        for name in (name for name in by_name if name not in paths):
            near = sorted((len(path), -closeness(name, other), other) for other, path in paths.items())
            if via := next((other for _, shared, other in near if shared and bridge(name, other).holds), None):
                paths[name] = [bridge(name, via), *paths[via]]

    apart = networkx.empty_graph([name for name in by_name if name not in paths])
    for new, base in networkx.non_edges(apart.copy()):
        later, earlier = sorted((new, base), key=list(by_name).index, reverse=True)
        if closeness(new, base) and not networkx.has_path(apart, new, base) and bridge(later, earlier).holds:
            apart.add_edge(new, base)

    placements = {}
    for name, form in by_name.items():
        if name in paths:
            placements[name] = Placement.along(form, paths[name], anchor_method)
            continue
        island = networkx.node_connected_component(apart, name)
        tried = [other for other in [*paths, *list(by_name)[: list(by_name).index(name)]] if other not in island]
        failed = bridge(name, max(tried, key=lambda other: closeness(name, other)))
        explanation = failed.explanation
        if len(island) > 1:
            explanation += (
                f" The exams form groups that nothing connects: [{some_of(paths)}] and [{some_of(sorted(island))}]. "
                "To compare within the second, set link_base to one of its exams."
            )
        placements[name] = Placement(form, failed.status, explanation, method, [failed])
    if len(paths) == 1 and len(forms) > 1:
        reason = placements[max(list(by_name)[1:], key=lambda other: closeness(other, forms[0].name))].status
        placements[forms[0].name] = Placement(forms[0], reason, "This is the base, and no exam links to it.", method)
    elif method == "concurrent":
        placements |= _concurrently([p for p in placements.values() if p.linked], people)
    return list(placements.values())


def _concurrently(placements: list[Placement], people: People) -> dict[str, Placement]:
    """Only anchors that passed the screen are one item in two exams."""
    tied = [p for p in placements if all(bridge.design == "common_items" for bridge in p.path)]
    names: dict[str, pd.Series[str]] = {}
    for number, placement in enumerate(sorted(tied, key=lambda p: len(p.path))):
        own = names[placement.form.name] = f"{number} " + placement.form.items.index.to_series()
        for bridge in placement.path[:1]:
            own[bridge.kept] = names[bridge.base.name][bridge.kept]
    try:
        groups = {name: (people.responses(name), pd.Index(own)) for name, own in names.items()}
        fit = fit_jointly(groups, people.options)
    except NotEstimable as refusal:
        return {p.form.name: _without_joint_fit(p, refusal) for p in tied}
    return {p.form.name: p.refitted("concurrent", fit, groups[p.form.name][1]) for p in tied}


def place_on_bank(form: Form, bank: Form, people: People, options: LinkOptions) -> Placement:
    """Fixes the trend items at their banked values, and releases those whose curves have moved."""
    bridge = bridges.by_anchors(form, bank, options, _USUAL)
    if not bridge.holds:
        hint = " The bank holds nothing in its content_scope. Load files with --shared-ids." * bank.items.empty
        return Placement(form, bridge.status, bridge.explanation + hint, "fixed_parameter", [bridge])
    placement, kept = Placement.along(form, [bridge], _USUAL), bridge.kept
    fixed = replace(bank, items=bank.items.loc[kept], thresholds=bank.thresholds[bank.thresholds.index.isin(kept)])
    try:
        fit = fit_jointly({form.name: (people.responses(form.name), form.items.index)}, people.options, fixed)
    except NotEstimable as refusal:
        return _without_joint_fit(placement, refusal)
    fit.items.loc[kept, PARAMETERS] = fixed.items[PARAMETERS]
    return placement.refitted("fixed_parameter", fit, form.items.index)


def _without_joint_fit(placement: Placement, refusal: NotEstimable) -> Placement:
    return replace(placement, explanation=f"{placement.explanation} Stocking-Lord stands in for the fit: {refusal}")
