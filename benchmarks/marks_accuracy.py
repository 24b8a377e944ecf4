"""Recovery, ranking, and what editing does, on synthetic cohorts in which stronger students choose harder subjects.

Usage: PYTHONPATH=tests python benchmarks/marks_accuracy.py
"""

import numpy as np
import pandas as pd

import thetamart
from support.marks import COMMON, SIX, linear_cohort, rank_correlations
from thetamart.demo.cohort import N_STUDENTS, simulate_cohort
from thetamart.scaling.model import COMPONENTS, Subject


def recovery(replicates=200):
    z = []
    for seed in range(replicates):
        marks, truth, _ = simulate_cohort(3000, SIX, seed)
        first = thetamart.scale_marks(marks, editing_cut=None).subjects
        z.append(
            (first[COMPONENTS] - truth) / first[[f"{name}_se" for name in COMPONENTS]].set_axis(COMPONENTS, axis=1)
        )
    z = pd.concat(z)
    print("First pass", pd.DataFrame({"mean z": z.mean(), "coverage": (z.abs() < 1.96).mean()}).round(3), sep="\n")


def ranking():
    for name, cohort in (
        ("from the model", lambda seed: simulate_cohort(N_STUDENTS, COMMON, seed)[::2]),
        ("linear", lambda seed: linear_cohort(N_STUDENTS, seed)),
    ):
        print(f"\nRank correlation with ability, marks {name}")
        print(pd.DataFrame([rank_correlations(*cohort(seed)) for seed in range(5)]).round(4))


def editing(replicates=20):
    """Each measurement against the one that the true parameters give the same mark, once both have one mean and SD."""
    rows, z, scatter = [], [], []
    for seed in range(replicates):
        marks, truth, ability = simulate_cohort(N_STUDENTS, COMMON, seed)
        for name, cut in (("unedited", None), ("edited", 0.85)):
            scaling = thetamart.scale_marks(marks, editing_cut=cut)
            table = scaling.conversions
            true = np.concatenate(
                [Subject(100, truth.loc[s].to_numpy()).ability(range(101)) for s in table["subject"].unique()]
            )
            used = table.assign(true=true).query("not is_extrapolated")
            line = np.polyfit(used["true"], used["measurement"], 1, w=used["n_students"] ** 0.5)
            used["error"] = used["measurement"] - np.polyval(line, used["true"])
            bias = (used["error"] * used["n_students"]).groupby(used["subject"]).sum() / used.groupby("subject")[
                "n_students"
            ].sum()
            rows.append(bias.rename(name))
        z.append(np.average((used["error"] / used["conversion_se"]).abs() < 1.96, weights=used["n_students"]))
        own = scaling.measurements
        gap = own["measurement"] - np.polyval(
            np.polyfit(ability[own["student_id"]], own["measurement"], 1), ability[own["student_id"]]
        )
        scatter.append([gap.std(), (own["measurement_se"] ** 2).mean() ** 0.5])
    table = pd.DataFrame(rows).groupby(level=0).mean().T
    print(
        "\nMean bias in points (the SD is 15)",
        table.assign(hardness={s: h for s, (h, _) in COMMON.items()}).sort_values("hardness").round(2),
        sep="\n",
    )
    print(f"Conversions within 1.96 errors of the truth: {np.mean(z):.1%}")
    print("Real scatter of a measurement {:.2f}, stated error {:.2f}".format(*np.mean(scatter, axis=0)))


if __name__ == "__main__":
    ranking()
    editing()
    recovery()
