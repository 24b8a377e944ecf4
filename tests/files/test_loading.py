"""Files take the same road as warehouse tables, through the real command line."""

import io

import numpy as np
import pandas as pd
import pytest

import thetamart
from support.data import outside, outside_responses, reference, sat12_scored
from support.files import option_table, scored_table, write_key
from thetamart import Refusal
from thetamart.cli import loading
from thetamart.demo.generate import generate
from thetamart.demo.plan import SMALL_TRACKS
from thetamart.readers.files import read
from thetamart.readers.loads import LoadOptions
from thetamart.settings import Settings

TABLES = ("exams", "lessons", "questions", "requests", "responses", "student_groups")


def load(warehouse, path, replace=False, **options):
    loading.write(warehouse.target, read(path, LoadOptions(**options)), Settings(), replace)


def row_versions(warehouse):
    return {name: warehouse.column(f"select distinct xmin::text from raw.{name} order by 1") for name in TABLES}


def write_folder(folder):
    folder.mkdir()
    tables = generate(SMALL_TRACKS)
    for name, frame in tables.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    return tables


def test_real_files_go_through_dbt(empty):
    empty.cli("run", outside("sat12") / "responses.csv", "--key", outside("sat12") / "key.csv")
    output = empty.cli("run", outside("timss2011_aut") / "responses.csv", "--groups", "booklet,gender")
    assert "4,668 students and 174 questions" in output
    items = pd.read_csv(io.StringIO(empty.cli("sql", "select * from item_parameters")), index_col="content_id")
    timss = outside_responses("timss2011_aut").drop(columns=["booklet", "gender"])
    for exam, responses in (("sat12", sat12_scored()), ("timss2011_aut", timss)):
        own, expected = items[items["exam_id"] == exam], thetamart.fit(responses).items
        np.testing.assert_allclose(own.loc[expected.index, ["a", "b", "n"]], expected[["a", "b", "n"]], atol=1e-6)

    empty.cli("build", "--set", "prior=none")
    mirt = {item["item"]: item["a"] for item in reference("sat12")["twopl"]["items"]}
    slopes = empty.frame("select content_id, a from item_parameters where exam_id = 'sat12'")
    np.testing.assert_allclose(slopes["a"], slopes["content_id"].map(mirt), atol=0.001)


def test_variants_give_one_fit_and_a_corrected_key_keeps_the_earlier_run(empty, tmp_path):
    scored, options = scored_table(300), option_table(300)
    scored.to_csv(tmp_path / "clean.csv")
    scored.astype(float).iloc[::-1].to_csv(tmp_path / "european.csv", sep=";", decimal=",", encoding="utf-16")
    scored.to_excel(tmp_path / "workbook.xlsx", startrow=2)
    scored.melt(var_name="item", value_name="resp", ignore_index=False).to_csv(tmp_path / "long.tsv", sep="\t")
    options.agg("".join, axis=1).rename("answers").to_csv(tmp_path / "scanner.csv")
    options.to_csv(tmp_path / "options.csv")
    for name in ("clean.csv", "european.csv", "workbook.xlsx", "long.tsv"):
        load(empty, tmp_path / name)
    load(empty, tmp_path / "scanner.csv", key=write_key(tmp_path / "key.csv"))

    empty.cli("run", "options.csv", "--key", write_key(tmp_path / "key.csv", q05="B"), cwd=tmp_path)
    output = empty.cli("run", "options.csv", "--key", write_key(tmp_path / "key.csv"), cwd=tmp_path)
    assert "Updated the key of: exam options." in output
    assert empty.column("select count(*) from fits group by fit_id") == [6]
    slopes = empty.column(
        "select a from item_parameters_history where (exam_id, content_id) = ('options', 'q05') order by run_id"
    )
    assert slopes[0] < 0 < slopes[1]
    assert empty.value("select min(student_id) from thetamart_identity.student_ids") == "0000"


def test_a_folder_gives_the_results_of_the_same_warehouse(built, tmp_path):
    expected = built.published(["join_audit", "item_parameters", "group_scores"], without=["run_id", "fingerprint"])
    built.execute("drop schema raw cascade")
    tables = write_folder(tmp_path / "inputs")
    (tmp_path / "inputs" / "questions.csv").unlink()
    tables["questions"].rename(columns=str.upper).to_excel(tmp_path / "inputs" / "Questions.xlsx", index=False)
    output = built.cli("run", tmp_path / "inputs")
    assert "Not read, being no input table: true_parameters.csv." in output
    assert built.published(tuple(expected), without=["run_id", "fingerprint"]) == expected
    assert "Already loaded" in built.cli("load", tmp_path / "inputs")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("exams", ",1403,", ",14o3,", "exams.csv, row 2, column year: 14O3 is not a whole number"),
        ("questions", "is_deleted", "is_delete", "the column is_delete looks like is_deleted"),
        ("requests", "5000002", "5000001", "requests.csv, row 3, column request_id: a duplicate"),
        ("requests", "035000014", "۰35000007", "requests.csv, row 3, column student_id: this id collides"),
        (
            "responses",
            "5000001",
            "4",
            "responses.csv, row 2, column request_id: this id is not in requests.csv",
        ),
        ("lessons", "lesson_name", "title", "lessons.csv has no column lesson_name"),
    ],
)
def test_a_fault_in_a_folder_is_located(name, old, new, message, tmp_path):
    write_folder(tmp_path / "inputs")
    path = tmp_path / "inputs" / f"{name}.csv"
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(Refusal, match=message):
        read(path.parent, LoadOptions())


def test_the_same_file_changes_nothing_and_other_data_needs_replace(empty, tmp_path):
    scored_table().assign(school="north").to_csv(path := tmp_path / "june.csv")
    load(empty, path, groups=["school"])
    load(empty, path, exam="other", ignore=["school"])
    before = row_versions(empty)
    load(empty, path, groups=["school"])
    scored_table(40, seed=1).to_csv(path)
    with pytest.raises(Refusal, match=r"june is already loaded.*--replace"):
        load(empty, path)
    assert row_versions(empty) == before

    load(empty, path, replace=True)
    assert empty.value("select count(*) from raw.responses") == (60 + 40) * 12
    assert empty.value("select count(*) from raw.student_groups") == 0


def test_a_load_that_fails_halfway_leaves_nothing(empty, tmp_path):
    scored_table().to_csv(path := tmp_path / "june.csv")
    load(empty, path)
    before = row_versions(empty)
    empty.execute("alter table raw.responses add check (request_id != 'june:70')")
    scored_table(80).to_csv(path)
    assert "violates check constraint" in empty.cli("load", path, "--replace", "--lesson", "new", ok=False)
    assert row_versions(empty) == before


def test_a_load_never_touches_tables_that_it_did_not_create(built, tmp_path):
    before = row_versions(built)
    scored_table().to_csv(path := tmp_path / "june.csv")
    with pytest.raises(Refusal, match="was not created by thetamart load"):
        load(built, path, replace=True)
    assert row_versions(built) == before


def test_shared_ids_match_across_letter_case(empty, tmp_path):
    scored_table().to_csv(tmp_path / "2025.csv")
    scored_table().rename(columns=str.upper).to_csv(tmp_path / "2026.csv")
    for year in (2025, 2026):
        load(empty, tmp_path / f"{year}.csv", shared_ids=True)
    assert empty.value("select count(distinct content_id) from raw.questions") == 12


def test_users_text_stays_text(empty, tmp_path):
    text = 'it\'s {{ 1/0 }} 100% $1 \\. "x"; drop table raw.exams --'
    scored_table().rename(columns={"q01": text}).to_csv(path := tmp_path / "june.csv")
    output = empty.cli("run", path, "--exam", f"[/b]{text}", "--lesson", text)
    assert text in output
    row = empty.frame("select exam_id, lesson_id, content_id from item_parameters where position = 1")
    assert row.iloc[0].tolist() == [f"[/b]{text}", text, text]
