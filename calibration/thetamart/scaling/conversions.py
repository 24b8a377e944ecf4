"""From marks to measurements: the ability that expects each mark, on the Standard Instrument's scale."""

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator

from thetamart.irt.matrix import Floats
from thetamart.options import ScalingOptions
from thetamart.scaling.marks import Marks
from thetamart.scaling.model import Instrument
from thetamart.scaling.passes import Pass

# The instrument is straight from about 15 to 85, which is 2.3 of these SDs to each side.
_MEASUREMENT_SD = 15
# The curve is trusted up to the mark with this many retained, linked marks at or beyond it, or this share of them.
_FEWEST_BEYOND, _SHARE_BEYOND = 5, 0.005


def conversion_table(first: Pass, equating: Pass, options: ScalingOptions) -> tuple[pd.DataFrame, Instrument]:
    """A row for every possible mark of every scaled subject."""
    marks, dispersions = first.marks, first.residuals.dispersions
    tables = {}
    for number, own in marks.positions.items():
        table = _abilities(number, first, equating, dispersions[number])
        tables[marks.subjects[number]] = table.assign(n_students=np.bincount(marks.whole[own], minlength=len(table)))
    table = pd.concat(tables, names=["subject", "mark"]).reset_index()

    if options.instrument:
        instrument = Instrument(options.instrument.delta, options.instrument.spread)
    else:
        mean = np.average(table["beta"], weights=table["n_students"])
        variance = np.average((table["beta"] - mean) ** 2, weights=table["n_students"])
        instrument = Instrument(float(mean), float(variance**0.5 / _MEASUREMENT_SD))
    table.insert(2, "measurement", instrument.measurement(table["beta"]))
    table[["measurement_se", "conversion_se"]] /= instrument.spread
    return table, instrument


def _abilities(number: int, first: Pass, equating: Pass, dispersion: float) -> pd.DataFrame:
    subject, unedited = equating.estimate.subjects[number], first.estimate.subjects[number]
    every, (low, high) = np.arange(subject.max_mark + 1.0), _supported(equating.marks, number)
    inside = every.clip(low, high)
    beta, beyond = subject.ability(inside), every - inside
    # Past the support the polynomial runs wild, so the line goes on with the mean slope of the supported part.
    ends = subject.ability([low, high])
    slope = np.where(beyond == 0, 1 / subject.moments(beta)[1], np.diff(ends) / (high - low))

    # Errors are found in marks, and then carried along the curve. The edited fit believes its marks to be more
    # consistent than they are, and knows nothing of the first pass that chose them, so the larger error counts.
    variance = unedited.moments(unedited.ability(inside))[1]
    errors = np.zeros(len(every))
    for each in (first, equating) if equating.estimate.covariances else ():
        own, covariance = each.estimate.subjects[number], each.estimate.covariances[number]
        at, at_ends = own.ability(inside), own.ability([low, high])
        gradient = own.ability_gradient(at) + np.outer(
            beyond / (high - low), np.diff(own.ability_gradient(at_ends), axis=0)
        )
        marks_per_logit = np.where(beyond == 0, own.moments(at)[1], (high - low) / np.diff(at_ends))
        errors = np.maximum(errors, np.einsum("xi,ij,xj->x", gradient, covariance, gradient) * marks_per_logit**2)
    return pd.DataFrame({
        "measurement_se": slope * np.sqrt(dispersion * variance),
        "conversion_se": slope * np.sqrt(errors),
        "beta": beta + slope * beyond,
        "is_extrapolated": beyond != 0,
    })  # fmt: skip


def _supported(marks: Marks, number: int) -> tuple[float, float]:
    """The range of marks in which the curve rests on data. It leaves out 0 and m, which have no ability."""
    own, m = marks.positions[number], marks.max_marks[number]
    given = np.sort(marks.whole[own[marks.is_linked[own]]])
    beyond = min(max(_FEWEST_BEYOND, int(_SHARE_BEYOND * len(given))), len(given) // 4 + 1)
    margin = min(1, m / 3)
    low, high = np.clip([given[beyond - 1], given[-beyond]], margin, m - margin)
    return (low, high) if low < high else (max(low - 1, margin), min(high + 1, m - margin))


def convert(marks: Marks, table: pd.DataFrame) -> pd.DataFrame:
    """A row per mark, which is empty if its subject has no table. A fractional mark lies on the curve between two."""
    columns = np.full((3, len(marks.given)), np.nan)
    tables = dict(list(table.groupby("subject")))
    for number, own in marks.positions.items():
        if (rows := tables.get(marks.subjects[number])) is not None:
            given, measurements = marks.given[own], rows["measurement"].to_numpy()
            curve: Floats = PchipInterpolator(rows["mark"], measurements)(given)
            columns[0, own] = np.where(given % 1 == 0, measurements[marks.whole[own]], curve)
            columns[1, own] = np.interp(given, rows["mark"], rows["measurement_se"])
            columns[2, own] = np.interp(given, rows["mark"], rows["is_extrapolated"])
    return pd.DataFrame({"measurement": columns[0], "measurement_se": columns[1], "is_extrapolated": columns[2] > 0})
