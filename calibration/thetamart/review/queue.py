"""Turns the statistics into a short queue, worst first, with the evidence in words.

A flag needs significance under false-discovery control and a size that matters, so a large N flags no more.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr

from thetamart.options import ReviewOptions
from thetamart.review.classical import FIFTHS, NO_ANSWER, OTHER

# Worst first.
FLAGS = ("key_error", "dif", "local_dependence", "misfit", "weak_discrimination", "not_estimable")
_NOT_ESTIMABLE = {
    "all_correct": "Everyone got the same score, so it tells nothing about ability.",
    "none_correct": "Nobody was right. Check the key.",
    "too_few_responses": "Too few students saw it to judge it.",
}
_ONE_IN_A_HUNDRED = 2.33


class Flag(NamedTuple):
    item: Any
    flag: str
    size: float  # orders flags of one kind
    evidence: str
    suggested_key: str | None = None


def discoveries(p_values: "pd.Series[float]", rate: float) -> "pd.Series[bool]":
    """Benjamini and Hochberg's procedure. An empty p-value is no test."""
    passed = p_values[p_values <= rate * p_values.rank(method="max") / p_values.count()]
    return p_values <= passed.max()


def build_queue(
    items: pd.DataFrame, options: pd.DataFrame, pairs: pd.DataFrame, dif: pd.DataFrame, cuts: ReviewOptions
) -> pd.DataFrame:
    """`items` has both the fit's columns and the review's."""
    miskeyed = {flag.item: flag for flag in [*_reversed(items, cuts), *_better_distractors(items, options, cuts)]}
    others = [*_dif(dif, cuts), *_dependent(pairs, cuts), *_misfits(items, cuts), *_weak(items, cuts)]
    # A wrong key spoils a question's other statistics, so it is that question's only flag.
    flags = [*miskeyed.values(), *(flag for flag in others if flag.item not in miskeyed)]
    flags.sort(key=lambda flag: (FLAGS.index(flag.flag), -flag.size))
    queue = pd.DataFrame(flags, columns=list(Flag._fields)).drop(columns="size")
    return queue.assign(queue_position=range(1, len(queue) + 1))


def _rows(frame: pd.DataFrame) -> Iterator[Any]:
    return iter(frame.itertuples())


def _reversed(items: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    is_negative = items["item_rest_r"] < np.minimum(-(cuts.key_z + 1) / np.sqrt(items["n"]), -0.05)
    for item in _rows(items[is_negative]):
        words = f"Stronger students do worse on it (correlation {item.item_rest_r:.2f} with the other questions)."
        yield Flag(item.Index, "key_error", -2 * item.item_rest_r, words)


def _better_distractors(items: pd.DataFrame, options: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    """A distractor that rises with ability, and more than the key does.

    Either its lead over the key is beyond doubt, or the strongest fifth clearly prefer it to the key. The
    second finds a key that still correlates a little, and spares a question that is merely weak.
    """
    is_key = options["is_key"].astype(bool)
    wrong = options[~is_key & ~options["option"].isin([NO_ANSWER, OTHER])]
    if wrong.empty:
        return
    keys = items[["n", "p", "item_rest_r"]].assign(top=options[is_key].groupby("item")[FIFTHS[-1]].sum())
    wrong = wrong.join(keys.fillna(0).add_prefix("key_"), on="item")
    root_n, margin, top = np.sqrt(wrong["key_n"]), wrong["r_rest"] - wrong["key_item_rest_r"], wrong[FIFTHS[-1]]
    # Two options exclude each other, which makes the difference of their correlations noisier.
    overlap = np.sqrt(wrong["proportion"] * wrong["key_p"] / ((1 - wrong["proportion"]) * (1 - wrong["key_p"])))
    leads = margin * root_n / np.sqrt(2 + 2 * overlap.fillna(0).clip(upper=1)) > cuts.key_z + 1
    is_preferred = (top - wrong["key_top"]) * root_n / np.sqrt(5 * (top + wrong["key_top"])) > cuts.key_z
    rises = (wrong["r_rest"] * root_n > cuts.key_z) & (wrong["r_rest"] > 0.05) & (margin > 0)
    suspects = wrong.assign(margin=margin)[rises & (leads | is_preferred)]
    for option in _rows(suspects.sort_values("r_rest").drop_duplicates("item", keep="last")):
        words = (
            f"Stronger students favour option {option.option}, which {option.proportion:.0%} chose. It correlates "
            f"{option.r_rest:.2f} with the other questions, and the key only {option.key_item_rest_r:z.2f}."
        )
        yield Flag(option.item, "key_error", option.margin, words, option.option)


def _dif(dif: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    if dif.empty:
        return
    rate = cuts.false_discovery_rate
    is_uniform = dif["ets_class"].isin(["B", "C"]) & discoveries(dif["mh_p"], rate)
    is_crossing = (dif["delta_r2"] >= cuts.dif_delta_r2) & discoveries(dif["lr_p"], rate)
    found = dif.assign(is_uniform=is_uniform, extent=dif["mh_delta"].abs())[is_uniform | is_crossing]
    for row in _rows(found.sort_values("extent").drop_duplicates(["item", "attribute"], keep="last")):
        groups = f"for {row.focal_group} students than for equally able {row.reference_group} students"
        if row.is_uniform:
            size = f"delta {row.mh_delta:.1f}, ETS class {row.ets_class}"
            words = f"{'Harder' if row.mh_delta < 0 else 'Easier'} {groups} ({row.attribute}; {size})."
        else:
            words = (
                f"Related to ability in another way {groups} ({row.attribute}; R-squared rises by {row.delta_r2:.3f})."
            )
        yield Flag(row.item, "dif", row.extent, words)


def _dependent(pairs: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    """Each question of a pair is flagged once, with its closest partner."""
    close = pairs[(pairs["excess"] > cuts.q3_excess) & (pairs["p_bonferroni"] < cuts.false_discovery_rate)]
    both = pd.concat([close, close.rename(columns={"item": "other_item", "other_item": "item"})])
    for pair in _rows(both.sort_values("q3", kind="stable").drop_duplicates("item", keep="last")):
        words = (
            f"Its answers go with those to {pair.other_item} more than ability explains (Q3 {pair.q3:.2f}). "
            "One may give the other away, or repeat it."
        )
        yield Flag(pair.item, "local_dependence", pair.q3, words)


def _misfits(items: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    either = 2 * np.fmin(items["s_x2_p"], 2 * ndtr(-items["bend_z"].abs()))
    for item in _rows(items[discoveries(pd.Series(either), cuts.false_discovery_rate) & (items["rmsd"] > cuts.rmsd)]):
        words = (
            f"Its answers depart from the model's curve by about {100 * item.rmsd:.0f} percentage points (RMSD), "
            "which chance does not explain. Guessing or a misleading option can do that."
        )
        yield Flag(item.Index, "misfit", item.rmsd, words)


def _weak(items: pd.DataFrame, cuts: ReviewOptions) -> Iterator[Flag]:
    """Where the model fixes the slopes, the correlation stands in: about a third of the slope."""
    slope = items["a"].where(items["a_se"].notna(), 3 * items["item_rest_r"] + 0 * items["a"])
    is_flat = (items["reason"] == "flat_slope") & (slope < 2 * cuts.weak_slope)
    # In a small class any slope may be zero. It must also fall clearly short of the lesson's usual one.
    error = items["a_se"].fillna(3 / np.sqrt(items["n"]))
    is_short = slope + _ONE_IN_A_HUNDRED * error.clip(lower=error.median()) < max(slope.median(), cuts.weak_slope)
    for item in _rows(items.assign(slope=slope)[is_short & (is_flat | (slope < cuts.weak_slope))]):
        words = (
            f"It hardly tells stronger students from weaker ones (correlation {item.item_rest_r:z.2f} with the rest)."
        )
        yield Flag(item.Index, "weak_discrimination", -item.slope, words)
    for item in _rows(items[items["a"].isna()]):
        yield Flag(item.Index, "not_estimable", float(item.reason == "none_correct"), _NOT_ESTIMABLE[item.reason])
