"""Unscaled subjects, eligibility, ties and bad input."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import thetamart
from support.marks import SIX
from thetamart.demo.cohort import simulate_cohort

MARKS = simulate_cohort(1200, SIX)[0]
REQUIRED = ["English", "Literature"]


def with_marks(**by_student):
    rows = [(9000 + n, subject, mark) for n, own in enumerate(by_student.values()) for subject, mark in own.items()]
    return pd.concat([MARKS, pd.DataFrame(rows, columns=MARKS.columns)], ignore_index=True)


@given(st.integers(0, 99))
def test_row_order_ids_and_layout_do_not_matter(seed):
    usual = thetamart.scale_marks(MARKS)
    other = MARKS.sample(frac=1, random_state=seed).assign(student_id=lambda f: (f["student_id"] * 7 + seed) % 1201)
    wide = thetamart.scale_marks(other.pivot(index="student_id", columns="subject", values="mark"))
    assert wide.conversions["measurement"].equals(usual.conversions["measurement"])
    assert sorted(wide.students["rank"].dropna()) == sorted(usual.students["rank"].dropna())


def test_aggregates_ranks_and_ties():
    same = {"English": 70, "Physics": 60.5, "Chemistry": 55, "Mathematics Methods": 80, "Literature": "Absent"}
    marks = with_marks(
        a=same, b=same, c=same | {"English": None, "Mathematics Specialist": 9}, d=same | {"Physics": ""}
    )
    scaling = thetamart.scale_marks(marks, required_subjects=REQUIRED)
    students, own = scaling.students, scaling.measurements.query("student_id == 9000").set_index("subject")
    assert students.loc[9002:, "reason"].tolist() == ["no_required_subject", "too_few_subjects"]
    assert students.at[9000, "aggregate"] == pytest.approx(own["measurement"].mean())
    assert students.at[9000, "profile_sd"] == pytest.approx(own["measurement"].std(ddof=0))
    physics = scaling.conversions.query("subject == 'Physics'").set_index("mark")["measurement"]
    assert physics[60] < own.at["Physics", "measurement"] < physics[61]
    ranked = students.dropna(subset="rank")
    assert (ranked["rank"] == ranked["aggregate"].rank(method="min", ascending=False)).all()
    np.testing.assert_allclose(ranked["percentile"], 100 * (ranked["aggregate"].rank() - 0.5) / len(ranked))
    assert students.at[9000, "rank"] == students.at[9001, "rank"]

    forced = thetamart.scale_marks(marks, required_subjects=REQUIRED, best_of=1, required_counts=True).measurements
    assert set(forced.query("is_counted")["subject"]) == set(REQUIRED)


def test_a_small_subject_disturbs_nobody_and_its_students_get_a_range():
    greek = pd.DataFrame({"student_id": range(12), "subject": "Greek", "mark": range(50, 98, 4)})
    usual, scaling = thetamart.scale_marks(MARKS), thetamart.scale_marks(pd.concat([MARKS, greek]))
    assert scaling.subjects.at["Greek", "status"] == "too_few_students"
    assert scaling.conversions.equals(usual.conversions)
    affected, others = scaling.students.iloc[:12], scaling.students.iloc[12:]
    assert affected["is_provisional"].all()
    assert affected[["rank", "aggregate"]].isna().all(axis=None)
    assert (affected["rank_best"] < affected["rank_worst"]).all()
    assert others["aggregate"].equals(usual.students["aggregate"].iloc[12:])
    was = usual.students["rank"].dropna()
    assert was.between(scaling.students["rank_best"][was.index], scaling.students["rank_worst"][was.index]).all()


@pytest.mark.parametrize("n_shared", [0, 5])
def test_groups_that_few_students_tie_together_are_never_ranked_together(n_shared):
    apart = simulate_cohort(600, SIX, 1)[0].assign(
        subject=lambda f: "other " + f["subject"], student_id=lambda f: -1 - f["student_id"] + n_shared
    )
    scaling = thetamart.scale_marks(pd.concat([MARKS, apart]))
    assert set(scaling.subjects.filter(like="other", axis=0)["status"]) == {"disconnected"}
    assert scaling.conversions.equals(thetamart.scale_marks(MARKS).conversions)
    assert scaling.students.loc[:-1, "rank_best"].isna().all()


def test_a_subject_out_of_50_converts_like_the_same_marks_out_of_100():
    is_halved = MARKS["subject"] == "Physics"
    halved = MARKS.assign(mark=MARKS["mark"].mask(is_halved, (MARKS["mark"] + MARKS["student_id"] % 2) // 2))
    usual, scaling = thetamart.scale_marks(MARKS), thetamart.scale_marks(halved, {"Physics": 50})
    assert len(scaling.conversions.query("subject == 'Physics'")) == 51
    means = [each.subjects.at["Physics", "measurement_mean"] for each in (usual, scaling)]
    assert means[0] == pytest.approx(means[1], abs=0.7)


def test_a_fixed_instrument_and_other_cuts():
    scaling = thetamart.scale_marks(
        MARKS, instrument={"delta": 0.2, "spread": 0.04}, compared_cuts=[0.85, "none", 0.01]
    )
    np.testing.assert_allclose(scaling.conversions["measurement"], 45 + 25 * scaling.conversions["beta"])
    shifts = scaling.sensitivity["mean_shift"]
    assert shifts[0] < 1e-9 < shifts[1] < 2
    assert np.isnan(shifts[2])


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        (with_marks(a={"English": 101}), "subject English, mark 101: the mark is outside"),
        (with_marks(a={"English": "B+"}), "neither a number nor absent"),
        (pd.concat([MARKS, MARKS.head(1).assign(mark=1)]), "another mark in this subject"),
        (MARKS.assign(cohort=MARKS["student_id"] % 2), "several cohorts"),
        (MARKS.query("student_id < 10"), "No two subjects can be scaled"),
        (MARKS.assign(mark=50), "distinct marks"),
        (MARKS.assign(mark=MARKS["student_id"] % 90), "do not determine"),
    ],
)
def test_bad_marks_are_refused(marks, words):
    with pytest.raises(thetamart.Refusal, match=words):
        thetamart.scale_marks(marks)
