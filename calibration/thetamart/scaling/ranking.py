"""Each student's profile, eligibility, aggregate and rank, from a conversion table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, require_known
from thetamart.irt.matrix import Floats, Indices, Mask
from thetamart.options import RankingOptions
from thetamart.scaling.conversions import convert
from thetamart.scaling.marks import Marks

_PROFILE_FLAGS = np.array([None, "over_1_sd", "over_2_sd"])


@dataclass(frozen=True)
class Ranking:
    measurements: pd.DataFrame  # a row per mark
    students: pd.DataFrame  # a row per student


def rank_students(
    marks: Marks, table: pd.DataFrame, error_sd: float, groups: Mapping[str, str], options: RankingOptions
) -> Ranking:
    """`groups` gives the required group of the subjects that have one, and `error_sd` is the instrument's.

    An unscaled mark could be worth as little as the cohort's lowest measurement, or as much as its highest.
    """
    converted = convert(marks, table)
    value, k = converted["measurement"].to_numpy(), options.best_of
    is_scaled = ~np.isnan(value)
    n_subjects, n_scaled = (marks.by_student(counted).astype(int) for counted in (is_scaled | True, is_scaled))
    with np.errstate(invalid="ignore"):
        mean = marks.by_student(np.nan_to_num(value)) / n_scaled
        spread = np.sqrt(marks.by_student(np.nan_to_num(value - mean[marks.student]) ** 2) / n_scaled)

    required = _required_marks(marks, groups, options)
    reason = np.full(marks.n_students, None, dtype=object)
    reason[n_scaled == 0] = "no_scaled_subject"
    for is_member in required:
        reason[marks.by_student(is_member) == 0] = "no_required_subject"
    reason[n_subjects < k] = "too_few_subjects"
    is_ranked = pd.isna(reason)

    def aggregate(stand_in: float) -> tuple[Floats, Mask]:
        filled = np.where(is_scaled, value, stand_in)
        counted = _best(marks, filled, k, required if options.required_counts else [])
        return np.where(is_ranked, marks.by_student(filled * counted) / k, np.nan).round(9), counted

    scaled = value[is_scaled] if is_scaled.any() else np.zeros(1)
    (low, counted), (high, _) = aggregate(scaled.min() - 1e-9), aggregate(scaled.max())
    is_provisional = is_ranked & ((high > low) | (marks.by_student(counted * ~is_scaled) > 0))
    firm = np.where(is_provisional, np.nan, low)
    best, worst = _n_above(low, high) + 1, _n_above(high, low) + 1 - (high > low)
    rank, n_below = np.where(is_provisional, np.nan, best), _n_above(-low, -firm)
    n_tied = is_ranked.sum() - n_below - (best - 1)
    error = np.sqrt(marks.by_student(np.nan_to_num(converted["measurement_se"] ** 2) * counted)) / k
    students = pd.DataFrame({
        "n_subjects": n_subjects,
        "n_unscaled": n_subjects - n_scaled,
        "profile_sd": spread,
        "profile_flag": _PROFILE_FLAGS[(spread > error_sd) * 1 + (spread > 2 * error_sd)],
        "is_eligible": is_ranked | (reason == "no_scaled_subject"),
        "reason": np.where(is_provisional, "unscaled_subject", reason),
        "aggregate": firm,
        "aggregate_se": np.where(np.isnan(firm), np.nan, error),
        "rank": rank,
        "percentile": 100 * (n_below + n_tied / 2) / max(is_ranked.sum(), 1),
        "is_provisional": is_provisional,
        "aggregate_low": low,
        "aggregate_high": high,
        "rank_best": best,
        "rank_worst": worst,
    }).astype(dict.fromkeys(("rank", "rank_best", "rank_worst"), "Int64"))  # fmt: skip
    return Ranking(converted.assign(is_counted=counted & is_ranked[marks.student]), students)


def _required_marks(marks: Marks, groups: Mapping[str, str], options: RankingOptions) -> list[Mask]:
    declared = sorted(set(groups.values()))
    names = declared if options.required_groups is None else options.required_groups
    require_known("ranking.required_groups", "group of a subject", names, declared)
    if options.required_counts and len(names) > options.best_of:
        raise Refusal(f"{len(names)} required groups cannot all count among the best {options.best_of} subjects.")
    return [np.array([groups.get(subject) == name for subject in marks.subjects])[marks.subject] for name in names]


def _best(marks: Marks, values: Floats, k: int, must_count: list[Mask]) -> Mask:
    """Each student's k best marks, which include their best in each group of `must_count`."""
    is_forced = np.zeros(len(values), dtype=bool)
    for is_member in must_count:
        is_forced |= is_member & (_places(marks.student, values, is_member) == 0)
    return _places(marks.student, values, is_forced) < k


def _places(student: Indices, values: Floats, comes_first: Mask) -> Indices:
    order, places = np.lexsort((-values, ~comes_first, student)), np.empty(len(values), dtype=np.intp)
    places[order] = np.arange(len(values)) - np.searchsorted(student, student)
    return places


def _n_above(others: Floats, own: Floats) -> Floats:
    known = np.sort(others[~np.isnan(others)])
    return np.where(np.isnan(own), np.nan, len(known) - np.searchsorted(known, own, side="right"))
