"""Links and the item bank inside dbt build."""

import numpy as np
import pytest

LINKED = ("linked_item_parameters", "linked_person_scores", "link_trends")


def test_abilities_parameters_and_errors_move_together(built):
    rows = built.frame(
        """select own.theta, own.theta_se, linked.theta as moved, linked.theta_se as moved_se, slope, intercept
           from person_scores as own join linked_person_scores as linked using (exam_id, lesson_id, person_key)
           join links using (exam_id, lesson_id) where is_applied and exam_id = 'math-1405'"""
    )
    assert len(rows) == 320
    np.testing.assert_allclose(rows["moved"], rows["slope"] * rows["theta"] + rows["intercept"])
    np.testing.assert_allclose(rows["moved_se"], rows["slope"] * rows["theta_se"])
    items = built.frame(
        """select own.a * (0 - own.b) as logit, linked.a * (intercept - linked.b) as moved, link_se, own.year
           from item_parameters as own join linked_item_parameters as linked using (exam_id, lesson_id, content_id)
           join links using (exam_id, lesson_id) where is_applied"""
    )
    np.testing.assert_allclose(items["moved"], items["logit"])
    assert items.groupby("year")["link_se"].mean().diff().dropna().gt(0).all()
    assert built.value("select count(*) from links where is_applied") == 9


def test_settings_choose_the_base_the_method_and_declared_designs(built):
    built.execute(
        """update raw.requests set student_id = 'shared' || number
           from (select request_id as id, row_number() over (partition by exam_id order by request_id) as number
                 from raw.requests where is_active and exam_id in ('math-1403', 'math-1404')) as numbered
           where request_id = id and number <= 200;
           truncate raw.student_groups"""
    )
    designs = [
        {"design": "equivalent_groups", "exams": ["math-1404", "math-1405"], "lessons": ["math-physics"]},
        {"design": "common_persons", "exams": ["math-1403", "math-1404"], "lessons": ["math-chemistry"]},
    ]
    built.dbt("build", link_base="math-1404", link_method="concurrent", link_designs=designs)
    links = built.frame("select * from links where is_applied and year != 1404").set_index(["lesson_id", "year"])
    assert set(links["base_exam_id"]) == {"math-1404"}
    assert links.query("status == 'linked'")["method"].to_dict() == {
        ("math-mathematics", 1403): "concurrent",
        ("math-mathematics", 1405): "concurrent",
        ("math-physics", 1405): "equivalent_groups",
        ("math-chemistry", 1403): "common_persons",
    }
    assert links.at[("math-physics", 1403), "n_shared_persons"] > 190
    assert (
        built.value(
            "select max(n) from (select count(distinct b) as n from linked_item_parameters group by content_id) as t"
        )
        == 1
    )
    assert "link_base names math-1440" in built.dbt("build", link_base="math-1440", ok=False)


def test_adding_years_to_a_bank_never_moves_earlier_ones(built):
    def values(until):
        rows = built.published(LINKED, without=["run_id"])
        return {
            view: [row for row in rows[view] if "mathematics" in row and any(f'"year": {y}' in row for y in until)]
            for view in rows
        }

    before = values([1403])
    assert "Bank version 1 adds 14 questions" in built.cli(
        "bank", "add", "--exam", "math-1403", "--lesson", "math-mathematics"
    )
    built.dbt("build")
    statuses = (
        "select method || ' ' || status from links where is_applied and lesson_id = 'math-mathematics' order by year"
    )
    assert built.column(statuses)[1:] == ["fixed_parameter linked", "fixed_parameter nothing_shared"]
    assert values([1403]) == before
    before = values([1403, 1404])

    output = built.cli("bank", "add", "--lesson", "math-mathematics", "--by", "Head of exams")
    assert "version 2 adds 7 questions" in output
    assert "not banked: math-1405" in output
    built.dbt("build")
    assert built.column(statuses)[1:] == ["fixed_parameter linked"] * 2
    assert values([1403, 1404]) == before
    assert built.column(
        "select distinct bank_version from links where year > 1403 and lesson_id = 'math-mathematics' order by 1"
    ) == [1, 2]
    assert (
        built.value("select distinct created_by from item_bank where bank_version = 2")
        == "Head of exams (as thetamart)"
    )
    assert built.value("select count(*) from score_conversions where exam_id = 'math-1405'") == 15


def test_imported_parameters_set_the_scale(built, tmp_path):
    truth = built.frame(
        """select upper(content_id) as item, a / 2 / 1.7 as a, 2 * b + 1 as b from raw.true_parameters
           where content_id like 'math-1404-physics%'"""
    )
    truth.to_csv(path := tmp_path / "published.csv", sep=";", decimal=",", index=False)
    arguments = "bank", "import", path, "--lesson", "math-physics", "--d", 1.7
    assert "adds 12 questions to lesson math-physics, track Mathematics" in built.cli(*arguments)
    assert "already has a bank" in built.cli(*arguments, ok=False)
    built.dbt("build")
    trend = built.frame("select * from link_trends where lesson_id = 'math-physics'")
    assert trend["exam_id"].tolist() == ["math-1404"]
    assert [trend.at[0, "mean_theta"], trend.at[0, "sd_theta"]] == pytest.approx([1, 2], abs=0.3)
    assert "the bank" in (built.cli("report", "--out", tmp_path) and (tmp_path / "report.html").read_text())
    built.cli("bank", "clear", "--lesson", "math-physics")
    assert built.value("select count(*) from item_bank") == 0
