"""A synthetic cohort of subject marks, in which stronger students choose the harder subjects."""

import numpy as np
import pandas as pd

from thetamart.scaling.model import Subject

N_STUDENTS = 13_617
# By subject: how hard it is marked, and how many choose it. The first two are the required group.
SUBJECTS = {
    "English": (-0.5, 0),
    "Literature": (0.6, 0),
    "Mathematics Applications": (-0.7, 5),
    "Mathematics Methods": (0.8, 4),
    "Mathematics Specialist": (1.5, 1),
    "Physics": (0.9, 2.5),
    "Chemistry": (0.8, 3.5),
    "Biology": (0.0, 2),
    "Human Biology": (-0.2, 4),
    "Economics": (0.2, 2),
    "History": (-0.1, 2),
    "Geography": (-0.6, 1.5),
    "Psychology": (-0.5, 2),
    "Physical Education": (-1.0, 2),
    "Visual Arts": (-0.8, 0.8),
    "French": (0.5, 0.4),
    "Ancient Greek": (0.9, 0.02),
}
_ABILITY_SD = 0.22  # in logits, which gives marks an SD of about 15


def simulate_cohort(
    n_students: int, subjects: dict[str, tuple[float, float]] = SUBJECTS, seed: int = 1405
) -> tuple[pd.DataFrame, pd.DataFrame, "pd.Series[float]"]:
    """Long marks from the model, each subject's true parameters, and each student's true ability."""
    rng, (hardness, popularity) = np.random.default_rng(seed), np.array(list(subjects.values())).T
    truth = pd.DataFrame(
        {
            "delta": 0.6 * _ABILITY_SD * (hardness - hardness.mean()),
            "spread": rng.uniform(0.015, 0.022, len(subjects)),
            "skewness": rng.normal(0, 6e-6, len(subjects)),
            "kurtosis": rng.uniform(0, 8e-8, len(subjects)),
        },
        index=pd.Index(subjects, name="subject"),
    )
    strength = rng.normal(size=n_students)
    appeal = 0.9 * np.outer(strength, hardness) + rng.gumbel(size=(n_students, len(subjects)))
    appeal[:, 2:] += np.log(popularity[2:])
    takes = np.zeros(appeal.shape, dtype=bool)
    takes[np.arange(n_students), (appeal[:, :2] + np.array([1.8, 0])).argmax(axis=1)] = True
    n_others = rng.choice([2, 3, 4, 5], n_students, p=[0.02, 0.33, 0.5, 0.15])
    takes[:, 2:] = (-appeal[:, 2:]).argsort(axis=1).argsort(axis=1) < n_others[:, None]

    ability, parts = 0.12 + _ABILITY_SD * strength, []
    for name, parameters, is_taken in zip(subjects, truth.to_numpy(), takes.T, strict=True):
        below = Subject(100, parameters).probabilities(ability[is_taken]).cumsum(axis=1)
        marks = (below[:, :-1] < rng.random((len(below), 1))).sum(axis=1)
        parts.append(pd.DataFrame({"student_id": np.flatnonzero(is_taken), "subject": name, "mark": marks}))
    return pd.concat(parts, ignore_index=True), truth, pd.Series(ability)


def cohort_tables(n_students: int, cohort: str = "1405") -> dict[str, pd.DataFrame]:
    """The input tables. A few students were absent from a subject."""
    marks, truth, _ = simulate_cohort(n_students)
    is_absent = np.arange(len(marks)) % 400 == 7
    return {
        "marks": marks.assign(
            student_id=marks["student_id"].map("C{:06d}".format),
            cohort=cohort,
            mark=marks["mark"].astype(str).mask(is_absent, "Absent"),
        ),
        "subjects": truth.reset_index()[["subject"]].assign(max_mark=100, required_group=pd.Series(["English"] * 2)),
    }
