"""The review of one lesson: from responses and their fit to statistics and a queue."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from thetamart.errors import Refusal, some_of
from thetamart.irt.abilities import person_fit, posterior_moments
from thetamart.irt.fitting import Fit
from thetamart.irt.fitting import fit as fit_model
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Scores, Table, as_frame
from thetamart.options import ReviewOptions
from thetamart.review import classical, dependence, dif
from thetamart.review.classical import Choices
from thetamart.review.item_fit import item_fit
from thetamart.review.queue import build_queue
from thetamart.review.s_x2 import S_X2_NEEDS

_SMALLEST_LISTED_EXCESS = 0.1
_MOST_GROUPS = 50


@dataclass(frozen=True)
class Review:
    flags: pd.DataFrame  # the queue, worst first
    items: pd.DataFrame
    options: pd.DataFrame
    q3: pd.DataFrame
    pairs: pd.DataFrame  # those whose Q3 stands out at all
    dif: pd.DataFrame
    person_fit: "pd.Series[float]"
    alpha: float
    mean_q3: float
    eigenvalue: float
    simulated_eigenvalue: float
    is_multidimensional: bool
    notes: list[str]  # what could not be checked, and why


def review_items(
    responses: Table,
    fit: Fit | None = None,
    *,
    key: "Mapping[Any, object] | pd.Series[Any] | None" = None,
    groups: "pd.DataFrame | pd.Series[Any] | None" = None,
    **cuts: object,
) -> Review:
    """Reviews a lesson. Without a `fit`, it makes a 2PL with the default prior.

    `responses` are scores or, with a `key` from item to option ("A|C" accepts both), the chosen options.
    NaN is not presented. `groups` has a column per attribute, with the index of `responses`. `cuts` are
    the fields of `ReviewOptions`.
    """
    frame, checked = as_frame(responses), ReviewOptions.checked(cuts)
    choices, keys = None, None
    if key is not None:
        if unkeyed := [name for name in frame.columns if name not in key]:
            raise Refusal(f"The key has no entry for {some_of(unkeyed)}. Add it, or leave the column out.")
        frame = frame if fit is None else frame.reindex(columns=fit.items.index)
        labels = frame.map(_label, na_action="ignore")
        keys = [{_label(part) for part in str(key[name]).split("|")} for name in frame.columns]
        codes, values = pd.factorize(labels.to_numpy(object).ravel())
        choices = Choices(codes.reshape(frame.shape).astype(np.int32), list(values))
        responses = frame = (
            labels.isin(dict(zip(frame.columns, map(list, keys), strict=True))).astype(float).where(labels.notna())
        )
    fit = fit or fit_model(frame)
    attributes = pd.DataFrame(index=frame.index) if groups is None else pd.DataFrame(groups)
    if not attributes.index.equals(frame.index):
        if not attributes.index.is_unique or not frame.index.isin(attributes.index).any():
            raise Refusal("groups must have the index of the responses, with one row per person.")
        attributes = attributes.reindex(frame.index)
    return review_scores(fit.lined_up(responses), fit.items, fit.item_model, attributes, checked, choices, keys)


def _label(value: object) -> str:
    return str(value).strip().upper().removesuffix(".0")


def review_scores(
    scores: Scores,
    items: pd.DataFrame,
    model: ItemModel,
    groups: pd.DataFrame,
    cuts: ReviewOptions,
    choices: Choices | None = None,
    keys: "list[set[str]] | None" = None,
) -> Review:
    """`groups` has a row for each row of `scores`."""
    names, everyone = items.index, model.recode(scores)
    counted = (everyone != MISSING).any(axis=1)
    recoded, totals = everyone[counted], classical.Totals(scores)
    theta = posterior_moments(recoded, model)[0]
    fits = item_fit(recoded, model).set_axis(model.columns)
    statistics = classical.item_statistics(totals).join(fits).set_axis(names)

    choices = choices or Choices(np.full(scores.shape, -1, dtype=np.int32), [])
    options = classical.option_statistics(totals, choices, keys or [set()] * len(names))
    q3, n_together = dependence.q3(recoded, model, theta)
    mean_q3 = float(pd.Series(q3.ravel()).mean())
    pairs = _pairs(q3, mean_q3, n_together, names[model.columns], cuts)
    eigenvalue, simulated, highest = dependence.parallel_analysis(recoded, model)
    comparisons, dif_notes = _compare_groups(recoded, model, groups[counted], cuts)
    options, comparisons = (table.assign(item=names[table["item"].to_numpy(int)]) for table in (options, comparisons))

    notes = {
        S_X2_NEEDS: fits["s_x2"].isna().any(),
        "No chosen options were given, so distractors are not analysed and no key can be suggested.": options.empty,
        f"Q3 is empty for pairs that under {dependence.FEWEST_IN_A_PAIR} people saw together.": (
            n_together < dependence.FEWEST_IN_A_PAIR
        ).any(),
    }
    return Review(
        flags=build_queue(statistics.join(items[["a", "a_se", "reason"]]), options, pairs, comparisons, cuts),
        items=statistics,
        options=options,
        q3=pd.DataFrame(q3, names[model.columns], names[model.columns]),
        pairs=pairs,
        dif=comparisons,
        person_fit=pd.Series(person_fit(everyone, model), groups.index, name="person_fit"),
        alpha=classical.alpha(totals),
        mean_q3=mean_q3,
        eigenvalue=eigenvalue,
        simulated_eigenvalue=simulated,
        is_multidimensional=bool(eigenvalue > max(highest, cuts.eigenvalue_ratio * simulated)),
        notes=[note for note, applies in notes.items() if applies] + dif_notes,
    )


def _pairs(q3: Floats, mean_q3: float, n: Floats, names: pd.Index, cuts: ReviewOptions) -> pd.DataFrame:
    """Estimating ability pulls the mean below zero, but not every pair alike, so Q3 is tested against both."""
    first, second = np.nonzero(np.triu(q3 - mean_q3 > min(_SMALLEST_LISTED_EXCESS, cuts.q3_excess)))
    own, n, n_pairs = q3[first, second], n[first, second], np.isfinite(q3).sum() / 2
    p_value = (n_pairs * ndtr(-(own - max(mean_q3, 0)) * np.sqrt(n))).clip(max=1)
    columns = {"n": n.astype(int), "q3": own, "excess": own - mean_q3, "p_bonferroni": p_value}
    return pd.DataFrame({"item": names[first], "other_item": names[second], **columns})


def _compare_groups(
    scores: Scores, model: ItemModel, groups: pd.DataFrame, cuts: ReviewOptions
) -> tuple[pd.DataFrame, list[str]]:
    """Each group that is large enough, against the attribute's reference group. Small ones are never named."""
    tables, notes = [], []
    for attribute, column in groups.items():
        values = column.map(str, na_action="ignore")
        sizes = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        large = list(sizes.index[sizes >= cuts.dif_min_group][:_MOST_GROUPS])
        if len(large) < max(len(sizes), 2):
            notes.append(
                f"DIF by {attribute}: {len(large)} of {len(sizes)} groups can be compared. A comparison needs two "
                f"groups of {cuts.dif_min_group} people, and covers the {_MOST_GROUPS} largest."
            )
        reference = cuts.dif_reference.get(str(attribute), large[0] if large else None)
        if large and reference not in large:
            notes.append(
                f"DIF by {attribute} was not run: its reference group in dif_reference is absent or too small."
            )
            continue
        for focal in (group for group in large if group != reference):
            rows = values.isin([reference, focal]).to_numpy()
            table = dif.compare_groups(scores[rows], model, (values[rows] == focal).to_numpy(), cuts)
            tables.append(table.assign(attribute=str(attribute), reference_group=reference, focal_group=focal))
    if tables and (model.ranges > 1).any():
        notes.append(
            "Logistic regression needs right or wrong answers, so part-marked questions have Mantel's test only."
        )
    empty = pd.DataFrame(columns=[*dif.COLUMNS, "attribute", "reference_group", "focal_group"])
    return pd.concat(tables or [empty], ignore_index=True), notes
