"""What a build publishes, and what it keeps."""

import json
import shutil

import numpy as np
import pandas as pd
import psycopg
import pytest

import thetamart
from support.data import CHECKOUT, simulate
from support.tables import exam_tables
from thetamart.demo.database import write_tables

VOLATILE = ("run_id", "fitted_in_run_id")
LESSON_VIEWS = ("join_audit", "fits", "item_parameters", "person_scores", "group_scores", "item_flags", "item_dif")


def test_the_build_agrees_with_an_independent_preparation(built):
    raw = built.frame(
        """select distinct student_id, content_id, (answer_status = 'correct')::int as score, answer_status
           from raw.responses join raw.requests using (request_id) join raw.questions using (question_id)
           join raw.lesson_scores as scores using (request_id)
           where requests.is_active and content_id like 'math-1405-physics-%'
             and scores.lesson_id = 'math-physics' and scores.is_valid"""
    )
    attempted = raw.loc[raw["answer_status"] != "omitted", "student_id"].unique()
    responses = raw.pivot(index="student_id", columns="content_id", values="score").loc[attempted]
    expected = thetamart.fit(responses)

    where = "where exam_id = 'math-1405' and lesson_id = 'math-physics'"
    items = built.frame(f"select * from item_parameters {where} order by content_id")
    assert len(items) == 12  # four of them have responses only under subtopics
    columns = ["a", "d", "a_se", "b_se", "n"]
    np.testing.assert_allclose(items[columns], expected.items[columns], atol=1e-9)
    persons = built.frame(f"select * from person_scores join thetamart_identity.student_ids using (person_key) {where}")
    scores = expected.score(responses).loc[persons["student_id"], ["theta", "theta_se"]]
    np.testing.assert_allclose(persons[["theta", "theta_se"]], scores, atol=1e-9)
    fit = built.frame(f"select * from fits {where}").iloc[0]
    assert (fit["n_persons"], fit["n_invalid_score"], fit["n_no_attempt"]) == (315, 10, 5)
    assert fit["log_likelihood"] == pytest.approx(expected.log_likelihood)
    assert items["information_label"].value_counts().to_dict() == {"LOW": 3, "MEDIUM": 6, "HIGH": 3}


def test_provenance_is_complete(built):
    run = built.frame("select * from runs").iloc[0]
    assert run[["invocation_id", "extracted_at", "source_version"]].notna().all()
    assert run["package_versions"]["thetamart"] == thetamart.__version__
    assert {"dbt-core", "great-expectations", "numpy", "postgresql"} <= run["package_versions"].keys()
    assert run["settings"]["scoring"]["not_reached_in_calibration"] == "missing"
    assert "is_deleted" in run["inputs"]["questions"]["columns"]
    weak = {"slope_mean": 1, "slope_sd": 2, "intercept_mean": 0, "intercept_sd": 5}
    assert json.loads(built.value("select distinct prior from fits")) == weak
    assert built.value("select sum(raw_rows) from join_audit") == built.value("select count(*) from raw.responses")


def test_unchanged_input_is_not_fitted_again_and_history_survives_a_full_refresh(built):
    before = built.published(LESSON_VIEWS, without=["run_id"])
    built.execute("create view public.mine as select * from item_parameters")
    definitions = "select xmin::text from pg_rewrite where ev_class::regclass::text not like '%work%' order by oid"
    untouched = built.column(definitions)

    assert "0 of 4 exams changed" in built.dbt("build")
    assert "0 new fits" in built.dbt("build", "--full-refresh")

    assert built.published(LESSON_VIEWS, without=["run_id"]) == before
    assert built.column("select run_id from runs_history order by 1") == [1, 2, 3]
    assert built.value("select count(*) from item_parameters_history") == 3 * built.value("select count(*) from mine")
    assert built.column(definitions) == untouched  # no DDL on any view


def test_an_incremental_build_equals_a_fresh_one(built):
    built.execute(
        """update raw.requests set is_active = false where request_id = 5000020;
           with gone as (delete from raw.requests where exam_id = 'math-1404' returning request_id),
                scores as (delete from raw.lesson_scores where request_id in (table gone))
           delete from raw.responses where request_id in (table gone);
           delete from raw.questions where exam_id = 'math-1404';
           delete from raw.exams where exam_id = 'math-1404'"""
    )
    output = built.dbt("build")
    assert "1 of 3 exams changed" in output
    assert "3 new fits" in output
    incremental = built.published(LESSON_VIEWS, without=[*VOLATILE, "person_key"])
    assert built.value("select count(*) from fits_history where exam_id = 'math-1404'") == 3
    assert built.value("select count(distinct exam_key) from thetamart_work.mart_thetamart__responses") == 2

    built.execute("drop schema thetamart, thetamart_work, thetamart_store, thetamart_identity cascade")
    built.dbt("build")
    assert built.published(LESSON_VIEWS, without=[*VOLATILE, "person_key"]) == incremental


def test_row_order_and_student_ids_change_no_number(built):
    before = built.published((*LESSON_VIEWS[1:], "lesson_reviews"), without=[*VOLATILE, "person_key"])
    built.execute(
        """update raw.requests set student_id = md5(student_id);
           update raw.student_groups set student_id = md5(student_id);
           create table raw.shuffled as select * from raw.responses order by md5(request_id || '' || question_id);
           drop table raw.responses;
           alter table raw.shuffled rename to responses"""
    )
    assert "0 new fits" in built.dbt("build")
    assert built.published(tuple(before), without=[*VOLATILE, "person_key"]) == before
    assert built.value("select count(distinct person_key) from person_scores_history") == 2 * built.value(
        "select count(distinct person_key) from person_scores"
    )


def test_a_fit_that_does_not_converge_is_published_as_such(built):
    built.dbt("build", max_iterations=2, source_version="trial")
    assert built.column("select distinct status || ' ' || converged from fits") == ["not_converged false"]
    assert built.value("select count(a) + count(b) + count(information) from item_parameters") == 0
    assert built.value("select count(*) from item_parameters") == 108
    assert built.value("select count(*) from person_scores") == 0
    assert built.value("select source_version from runs") == "trial"
    assert built.value("select count(a) from item_parameters_history where run_id = 1") == 108


def test_awkward_lessons_get_reasons_and_do_not_stop_the_rest(empty):
    def statuses(n_persons, n_items):
        return simulate(n_persons, n_items)[0].map({1: "correct", 0: "wrong"}.get)

    sound, split, part_marked, timed = (statuses(600, 10) for _ in range(4))
    sound = sound.assign(
        easy="correct", twin=sound["q01"], q02=sound["q02"].map({"correct": "wrong", "wrong": "correct"})
    )
    sound.iloc[0] = "omitted"
    split.iloc[:300, :5] = split.iloc[300:, 5:] = None
    part_marked.iloc[0, 0] = "partial"
    timed.iloc[:100, 7:] = "not_reached"
    lessons = {"sound": sound, "split": split, "part": part_marked, "timed": timed}
    write_tables(empty.target, exam_tables(lessons | {"few": statuses(9, 10), "short": statuses(600, 2)}))
    empty.dbt("build", absent_means="not_presented")

    fits = empty.frame("select * from fits").set_index("lesson_id")
    assert fits["status"].to_dict() == {
        "sound": "fitted",
        "timed": "fitted",
        "split": "disconnected",
        "part": "part_marked",
        "few": "too_few_persons",
        "short": "too_few_items",
    }
    assert fits.loc["sound", ["n_persons", "n_no_attempt"]].tolist() == [599, 1]
    items = empty.frame("select * from item_parameters").set_index("content_id")
    assert items.loc[["sound-easy", "sound-twin", "sound-q02", "split-q01"], "reason"].tolist() == [
        "all_correct",
        "identical_responses",
        "negative_slope",
        "disconnected",
    ]
    assert pd.isna(items.loc["sound-q02", "information_label"])
    # A question that was not reached is missing in calibration, and wrong in the person's score.
    assert items.loc["timed-q10", "n"] == 500
    assert empty.column("select distinct n_items from person_scores where lesson_id = 'timed'") == [10]


@pytest.mark.parametrize("change", ["update {} set a = 0", "delete from {}", "truncate {}"])
def test_history_is_append_only(built, change):
    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        built.execute(change.format("thetamart_store.fit_items"))


def test_a_store_of_a_newer_format_is_refused_untouched(built):
    built.execute("update thetamart_store.store_format set version = 99")
    assert "has format 99" in built.dbt("build", ok=False)
    assert built.value("select count(*) from thetamart_store.runs") == 1


def test_unit_tests_pass_and_every_model_and_column_is_described(built):
    built = built.recording()
    built.dbt("test", env={"THETAMART_UNIT_TESTS": "true"})
    manifest = json.loads((built.folder / "target" / "manifest.json").read_text())
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    with_rules = {model["name"] for model in models if model["fqn"][1] in ("intermediate", "marts", "assertions")}
    assert with_rules <= {test["model"] for test in manifest["unit_tests"].values()}
    assert {built.statuses()[test["model"]] for test in manifest["unit_tests"].values()} == {"pass"}

    query = "select column_name from information_schema.columns where table_schema = %s and table_name = %s"
    for model in models:
        described = {name for name, column in model["columns"].items() if column["description"]}
        assert model["description"], model["name"]
        assert described == set(built.column(query, model["schema"], model["alias"])), model["name"]
        assert model["contract"]["enforced"] == (model["fqn"][1] in ("marts", "bi", "identity")), model["name"]

    # The gate and the publication wait for every assertion, and each assertion has its test.
    assertions = {model["unique_id"] for model in models if model["fqn"][1] == "assertions"}
    parents = manifest["parent_map"]
    assert assertions <= {
        *parents["model.thetamart.thetamart__gate"],
        *parents["model.thetamart.thetamart__publish"],
    }
    assert assertions == {parents[node][0] for node in parents if node.startswith("test.thetamart.thetamart__no_")}


def test_a_view_that_breaks_its_contract_is_not_put_in_place(built, tmp_path):
    for name in ("dbt_project", "python_models", "expectations"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    model = tmp_path / "dbt_project/models/bi/thetamart__runs.sql"
    model.write_text(f"select *, 1 as undeclared from ({model.read_text()}) as runs")
    own_state = {"DBT_TARGET_PATH": tmp_path / "target"}
    output = built.dbt("run", "--select", "thetamart__runs", cwd=tmp_path, env=own_state, ok=False)
    assert "missing in contract" in output
    assert "undeclared" not in built.frame("select * from runs")
