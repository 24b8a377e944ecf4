"""The full demo, as make demo runs it."""

import numpy as np

from support.warehouse import Warehouse


def test_the_demo_has_the_shape_of_the_study_and_recovers_its_truth(built):
    own = built.published()
    built.execute("drop database if exists thetamart_demo")
    output = built.cli("demo")
    for words in (
        "thetamart sql --demo",
        "960 requests, 941 distinct fits",
        "96 source rows, a 32 x 3 pivot",
        "114 boxes",
    ):
        assert words in output
    assert built.published() == own
    demo = Warehouse(built.parameters | {"dbname": "thetamart_demo"}, built.folder)

    audit = demo.frame("select * from join_audit").set_index("exam_id")
    counts = audit.loc["humanities-1405", ["mapped_rows", "distinct_rows", "collapsed_rows"]]
    assert counts.tolist() == [599_324, 373_120, 226_204]
    assert (
        audit.filter(like="_rows").drop(columns=["orphan_rows", "excluded_question_rows", "repeat_sitting_rows"]).sum()
        > 0
    ).all()
    literature = "select count(a) from item_parameters where (exam_id, lesson_name) = ('humanities-1405', %s)"
    assert demo.value(literature, "زبان و ادبیات فارسی") == 30
    assert demo.value("select count(*) from fits where converged") == 48

    items = demo.frame(
        """select (items.a - truth.a) / a_se as a_z, (items.b - truth.b) / b_se as b_z, items.a / truth.a as ratio
           from item_parameters as items join raw.true_parameters as truth using (exam_id, content_id)"""
    )
    assert len(items) == 3 * (105 + 155 + 160)
    assert abs(items["ratio"].mean() - 1) < 0.01
    assert (np.abs(items[["a_z", "b_z"]]) < 1.96).mean().between(0.93, 0.97).all()

    latest = demo.frame("select * from links where is_applied and year = 1405").set_index("lesson_id")
    assert latest["status"].value_counts().to_dict() == {"nothing_shared": 11, "linked": 4, "too_few_anchors": 1}
    assert latest.at["math-mathematics", "path"] == ["math-1405", "math-1404", "math-1403"]
    assert demo.column("select content_id from link_anchors where status != 'kept'") == ["science-1404-biology-01"]
    trends = demo.frame(
        """select distinct exam_id, lesson_id, (mean_theta - cohort_mean) / mean_theta_se as z
           from link_trends join linked_item_parameters using (exam_id, lesson_id)
           join raw.true_parameters using (exam_id, content_id) where mean_theta_se > 0"""
    )
    assert len(trends) == 8
    assert trends["z"].abs().max() < 3

    assert demo.frame("select n_students, n_provisional > 0 from cohorts").to_numpy().tolist() == [[13_617, True]]

    refusal = built.cli("build", "--demo", "--set", "study_sample_sizes={Humanities: 2302}", ok=False)
    assert "2,216  humanities-arabic" in refusal
    assert "The largest N that keeps all 8 lessons is 2,198." in refusal
    assert demo.value("select count(*) from study_requests") == 960
    built.execute("drop database thetamart_demo")


def test_a_database_that_only_has_the_demos_name_is_left_alone(empty):
    empty.execute("drop database if exists thetamart_demo")
    empty.execute("create database thetamart_demo")
    assert "was not made by the demo" in empty.cli("demo", "--small", ok=False)
