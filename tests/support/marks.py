"""Synthetic marks, and other ways to rank them."""

import numpy as np
import pandas as pd

import thetamart
from thetamart.demo.cohort import SUBJECTS, simulate_cohort

COMMON = {name: subject for name, subject in SUBJECTS.items() if name != "Ancient Greek"}
SIX = dict(list(SUBJECTS.items())[:7])


def linear_cohort(n_students, seed):
    """The same choices, with marks that are not from the model: a line of each subject's own, plus normal noise."""
    marks, truth, ability = simulate_cohort(n_students, COMMON, seed)
    rng, z = np.random.default_rng(seed), (ability - ability.mean()) / ability.std()
    unit = pd.Series(rng.uniform(9, 16, len(truth)), truth.index)[marks["subject"]].to_numpy()
    standing = z[marks["student_id"]].to_numpy() - truth["delta"][marks["subject"]].to_numpy() / ability.std()
    return marks.assign(mark=(57 + unit * (standing + rng.normal(0, 0.55, len(marks)))).round().clip(0, 100)), ability


def rank_correlations(marks, ability):
    """With true ability, of the mean of each student's best four by each method."""
    scaling, by_subject = thetamart.scale_marks(marks), marks.groupby("subject")["mark"]
    values = {
        "raw": marks["mark"],
        "z": (marks["mark"] - by_subject.transform("mean")) / by_subject.transform("std"),
        "kelly": marks["mark"] + marks["subject"].map(scaling.subjects["kelly_adjustment"]),
    }
    aggregates = {"rasch": scaling.students["aggregate"].dropna()}
    for name, value in values.items():
        best = value.set_axis(marks["student_id"]).sort_values(ascending=False).groupby(level=0).head(4)
        aggregates[name] = best.groupby(level=0).mean()
    return pd.DataFrame(aggregates).dropna().corrwith(ability, method="spearman")
