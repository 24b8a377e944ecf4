"""Marks from files and from a warehouse, through dbt build to the report."""

import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import thetamart
from support.files import load
from support.marks import SIX
from thetamart.demo.cohort import simulate_cohort
from thetamart.demo.database import write_tables

MARKS = simulate_cohort(1000, SIX)[0].assign(student_id=lambda frame: frame["student_id"].map("S{:04d}".format))
WIDE = MARKS.pivot(index="student_id", columns="subject", values="mark")


def read(path, **options):
    marks = load(path, exam=None, **options).tables["marks"].dropna(subset="mark")
    return marks.set_index(["student_id", "subject"])["mark"].sort_index().to_dict()


def test_long_and_wide_files_as_people_save_them_read_alike(tmp_path):
    expected = (MARKS.set_index(["student_id", "subject"])["mark"] * 0.5).to_dict()
    (WIDE / 2).to_csv(wide := tmp_path / "wide.csv", sep=";", decimal=",", na_rep="ABSENT", encoding="utf-16")
    MARKS.assign(mark=MARKS["mark"] / 2).rename(columns=str.title).to_excel(
        long := tmp_path / "long.xlsx", startrow=2, index=False
    )
    assert read(wide) == read(long) == expected


def test_responses_that_resemble_marks_are_still_responses(tmp_path):
    numbers = pd.DataFrame(np.random.default_rng(0).integers(20, 26, (40, 5))).add_prefix("q").rename_axis("id")
    numbers.rename({0: "KEY"}).to_csv(keyed := tmp_path / "keyed.csv")
    (numbers % 2).assign(score=50).rename_axis("subject").to_csv(scored := tmp_path / "scored.csv")
    assert "responses" in load(keyed).tables
    assert "responses" in load(scored, id="subject", ignore=["score"]).tables


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,subject,mark\na,Art,50\nb,Art,101\n", "row 3, column mark: 101 is outside 0 to 100"),
        ("id,subject,mark\na,Art,50\na,art,51\n", "row 3, column mark: the student already has the mark 50 in Art"),
        ("id,subject,mark\na,Art,exempt\n", "EXEMPT is not a mark"),
        ("id,subject,mark\na,,50\n", "row 2, column subject: the subject is empty"),
        ("id,Art,Music,Average\na,50,60,55\n", "--ignore Average"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, text, words):
    (path := tmp_path / "marks.csv").write_text(text)
    with pytest.raises(thetamart.Refusal, match=words):
        read(path, marks=True)


def test_a_file_of_marks_alone_gives_ranks_a_trace_and_a_report(empty, tmp_path):
    WIDE.assign(**{"<b>Greek</b>": WIDE["English"].head(12)}).to_csv(path := tmp_path / "2026.csv")
    (subjects := tmp_path / "subjects.csv").write_text(
        "Subject,Required group\nenglish,yes\nLiterature,yes\nPhysics,no\n"
    )
    assert "7 of 8 subjects are scaled" in empty.cli("run", path, "--subjects", subjects)
    assert "Already loaded" in empty.cli("load", path, "--subjects", subjects)
    assert "Give it again" in empty.cli("load", path, ok=False)

    expected = thetamart.scale_marks(pd.read_csv(path), required_subjects=["English", "Literature"])
    table = empty.frame("select * from mark_conversions where cohort = '2026' order by subject, mark")
    np.testing.assert_allclose(
        table[["measurement", "conversion_se"]], expected.conversions[["measurement", "conversion_se"]]
    )
    ranks = empty.frame("select * from student_ranks join thetamart_identity.student_ids using (person_key)")
    ranks = ranks.set_index("student_id").sort_index()
    for column in ("aggregate", "rank", "rank_best", "rank_worst", "percentile"):
        np.testing.assert_allclose(ranks[column].astype(float), expected.students[column].astype(float))
    assert f"so the rank is {ranks.at['S0100', 'rank']:.0f} of" in empty.cli("trace", "S0100")
    assert "No student" in empty.cli("trace", "s0100", ok=False)

    assert "marks.xlsx" in empty.cli("report", "--out", tmp_path / "report")
    assert "S0100" not in (tmp_path / "report" / "report.html").read_text()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or pytest.skip("no chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 800}, offline=True)
        page.goto((tmp_path / "report" / "report.html").as_uri())
        page.click(".subject summary")
        assert page.locator(".subject[open] svg:visible").count() == 3
        assert "<b>Greek</b> is not scaled" in page.inner_text("#marks")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_bad_marks_in_a_warehouse_stop_the_build_and_cohorts_stay_apart(built):
    both = pd.concat([MARKS.assign(cohort="first"), MARKS.assign(cohort="second", mark=MARKS["mark"] // 2)])
    odd = [("S0001", "Physics", "105", "first"), ("X", "English", "7", "second"), ("X", "English", "8", "second")]
    odd += [("Y", "English", "seventy", "first"), ("Z", "English", "Absent", "first"), (*MARKS.iloc[0], "first")]
    write_tables(built.target, {"marks": pd.concat([both, pd.DataFrame(odd, columns=both.columns)]).astype(str)})
    output = built.dbt("build", ok=False)
    assert "Cohort first, subject Physics: a mark is outside 0 to 100" in output
    assert "Cohort second, subject English: one student has two different marks (2 rows)" in output
    assert "a mark is neither a number nor in absent_marks" in output
    assert "S0001" not in output
    assert built.value("select run_id from runs") == 1

    built.execute("delete from raw.marks where mark = '105' or student_id = 'X'")
    assert "4 of 4 exams and 2 of 2 cohorts changed" in built.dbt("build", absent_marks=["Seventy"])
    cohorts = built.frame("select * from cohorts order by cohort")
    assert cohorts[["absent_rows", "repeated_rows", "n_marks", "n_students"]].to_numpy().tolist() == [
        [2, 1, len(MARKS), 1002],
        [0, 0, len(MARKS), 1000],
    ]
    first = built.column("select measurement from mark_conversions where cohort = 'first' order by subject, mark")
    np.testing.assert_allclose(first, thetamart.scale_marks(MARKS).conversions["measurement"])
