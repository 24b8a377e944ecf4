"""The figures by which a scaling is judged."""

import numpy as np
import pandas as pd

from thetamart.irt.matrix import Floats
from thetamart.scaling.marks import Marks
from thetamart.scaling.model import COMPONENTS, Subject
from thetamart.scaling.passes import Pass

FEWEST_IN_A_PAIR = 30


def parameter_table(found: Pass, intervals: pd.DataFrame) -> pd.DataFrame:
    numbers, estimate = list(found.estimate.subjects), found.estimate
    table = pd.DataFrame([estimate.subjects[n].parameters for n in numbers], found.marks.subjects[numbers], COMPONENTS)
    errors = [estimate.covariances[n].diagonal() ** 0.5 for n in numbers]
    table = table.join(pd.DataFrame(errors, table.index, COMPONENTS).add_suffix("_se"))
    fit = intervals.groupby("subject")["chi2"]
    return table.assign(
        is_constrained=[n in estimate.constrained for n in numbers],
        n_marks=[len(found.marks.positions[n]) for n in numbers],
        n_linked=found.marks.by_subject(found.marks.is_linked)[numbers].astype(int),
        chi2=fit.sum(),
        df=fit.size() - 1,
    ).rename_axis("subject")


def descriptives(marks: Marks, measurements: Floats) -> pd.DataFrame:
    frame = pd.DataFrame({"mark": marks.given, "measurement": measurements})
    table = frame.groupby(marks.subjects[marks.subject]).agg(["mean", "std", "min", "median", "max"])
    return table.set_axis(["_".join(names).replace("std", "sd") for names in table.columns], axis=1)


def kelly_adjustments(marks: Marks) -> Floats:
    """By subject, the shift in points out of 100 that equals its takers' mean difference from their other subjects.

    All shifts are solved for at once, as least squares for mark = student + subject. They sum to zero.
    """
    takes, percent = marks.takes, 100 * marks.given / marks.max_marks[marks.subject]
    n_subjects = takes.sum(axis=1).clip(1)
    system = np.diag(takes.sum(axis=0)) - (takes.T @ takes.multiply(1 / n_subjects[:, None])).toarray()
    gaps = marks.by_subject((marks.by_student(percent) / n_subjects)[marks.student] - percent)
    return np.where(takes.sum(axis=0) > 0, np.linalg.pinv(system, 1e-10, hermitian=True) @ gaps, np.nan)


def pair_table(marks: Marks, unedited: Marks, edited: Marks, subjects: dict[int, Subject]) -> pd.DataFrame:
    """Counts for all pairs of subjects, and correlations for those with enough students."""
    latent = {"": _latent_correlations(unedited, subjects), "_edited": _latent_correlations(edited, subjects)}
    rows = []
    for pair in marks.pairs:
        key, n = (pair.first, pair.second), len(pair.in_first)
        row = {"subject": marks.subjects[pair.first], "other_subject": marks.subjects[pair.second], "n_students": n}
        row["correlation"] = _correlation(marks.given[pair.in_first], marks.given[pair.in_second])
        row["n_edited"] = latent["_edited"].get(key, (0, 0))[0]
        rows.append(row | {f"latent_correlation{name}": own.get(key, (0, np.nan))[1] for name, own in latent.items()})
    return pd.DataFrame(rows)


def _latent_correlations(marks: Marks, subjects: dict[int, Subject]) -> dict[tuple[int, int], tuple[int, float]]:
    """r / sqrt(reliability x reliability), of the abilities that each subject gives alone under the equating fit."""
    beta, error = np.zeros((2, len(marks.given)))
    for number, own in marks.positions.items():
        abilities = subjects[number].ability(np.arange(subjects[number].max_mark + 1))
        beta[own], error[own] = (
            abilities[marks.whole[own]],
            1 / subjects[number].moments(abilities)[1][marks.whole[own]],
        )
    found = {}
    for pair in marks.pairs:
        r, sides = _correlation(beta[pair.in_first], beta[pair.in_second]), (pair.in_first, pair.in_second)
        reliabilities = np.array([0 if np.isnan(r) else 1 - error[own].mean() / beta[own].var() for own in sides])
        found[pair.first, pair.second] = (
            len(sides[0]),
            r / reliabilities.prod() ** 0.5 if reliabilities.min() > 0 else np.nan,
        )
    return found


def _correlation(x: Floats, y: Floats) -> float:
    return float(np.corrcoef(x, y)[0, 1]) if len(x) >= FEWEST_IN_A_PAIR and np.ptp(x) * np.ptp(y) else np.nan
