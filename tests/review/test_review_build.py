"""The review, the other models and users' decisions, through the command line and dbt."""

import numpy as np
import pandas as pd

import thetamart
from support.data import simulate, simulate_part_marks
from support.planted import PLANTED, planted_lesson


def test_the_queue_is_published_and_decisions_are_applied_and_recorded(empty, tmp_path):
    options, key, groups, true_key = planted_lesson(3)
    options.join(groups).rename_axis("id").to_csv(tmp_path / "june.csv")
    pd.Series(key, name="key").rename_axis("item").to_csv(tmp_path / "key.csv")
    output = empty.cli("run", "june.csv", "--key", "key.csv", "--groups", "group", cwd=tmp_path)
    assert f"Check the key: q01. Stronger students favour option {true_key}" in output

    expected = thetamart.review_items(options, key=key, groups=groups)
    flags = empty.frame("select * from item_flags order by queue_position")
    assert dict(zip(flags["content_id"], flags["flag"], strict=True)) == PLANTED
    assert flags["evidence"].tolist() == expected.flags["evidence"].tolist()
    for view, order, table, columns in (
        ("item_statistics", "content_id", expected.items, ["item_rest_r", "s_x2", "rmsd", "infit"]),
        ("item_options", "content_id, option", expected.options, ["n", "r_rest", "share_fifth_5"]),
        ("item_dif", "content_id", expected.dif, ["mh_odds_ratio", "lr_p"]),
        ("person_scores", "person_fit", expected.person_fit.sort_values().to_frame(), ["person_fit"]),
    ):
        np.testing.assert_allclose(
            empty.frame(f"select * from {view} order by {order}")[columns], table[columns], atol=1e-6
        )

    decisions = f"""question_decisions=[{{exam_id: june, content_id: q01, key: {true_key}, reason: misprint}},
                                        {{exam_id: june, content_id: q03, exclude: true, reason: repeats q02}}]"""
    assert "has no content q99" in empty.cli("build", "--set", decisions.replace("q03", "q99"), ok=False)
    empty.cli("build", "--set", decisions)
    assert set(empty.column("select content_id from item_flags")) == {"q04", "q05"}
    assert empty.value("select excluded_question_rows from join_audit") == 2000
    assert (
        empty.value("select n_correct from item_parameters where content_id = 'q01'")
        == (options["q01"] == true_key).sum()
    )
    assert empty.column("select reason from question_decisions order by content_id") == ["misprint", "repeats q02"]
    assert empty.value("select count(*) from item_flags_history where run_id = 1") == len(PLANTED)
    empty.cli("report", "--out", tmp_path)
    assert "misprint" in (tmp_path / "report.html").read_text()


def test_each_lesson_gets_its_model_and_part_marks_are_never_flattened(empty, tmp_path):
    essay, quiz = simulate_part_marks(400, [3, 2, 2, 1, 3]) + 1, simulate(400, 12, missing=0.05)[0]
    for name, table in (("essay", essay), ("quiz", quiz), ("test", quiz[:300])):
        table.rename_axis("id").to_csv(tmp_path / f"{name}.csv")
    empty.cli("run", "essay.csv", "--set", "model=gpcm", cwd=tmp_path)
    empty.cli("load", "quiz.csv", cwd=tmp_path)
    output = empty.cli("run", "test.csv", cwd=tmp_path)
    assert "Run 1 set model. This run does not" in output
    assert "a lesson that is not estimable: essay." in output
    assert "Set this lesson's model to gpcm or pcm" in empty.value("select explanation from fits where not converged")

    models = "model={essay: gpcm, quiz: 3pl, default: rasch}"
    assert "This run does not" not in empty.cli("build", "--set", models, "--set", "abilities=wle")
    for name, responses, model in (("essay", essay, "gpcm"), ("quiz", quiz, "3pl"), ("test", quiz[:300], "rasch")):
        fit, where = thetamart.fit(responses, model), f"where exam_id = '{name}'"
        items = empty.frame(f"select a, b, c, b_se from item_parameters {where} order by content_id").astype(float)
        np.testing.assert_allclose(items, fit.items[list(items)], atol=1e-7)
        theta = empty.column(f"select theta from person_scores {where} order by 1")
        np.testing.assert_allclose(theta, np.sort(fit.score(responses, "wle")["theta"]), atol=1e-5)
        assert empty.value(f"select model from fits {where}") == model
    assert empty.column("select from_score from item_thresholds where content_id = 'q01' order by 1") == [1, 2, 3]
    empty.cli("report", "--out", tmp_path)
    assert "Score 4 overtakes 3" in (tmp_path / "report.html").read_text()

    output = empty.cli("validate", "--lessons", "--out", tmp_path)
    comparison = pd.read_csv(tmp_path / "lessons.csv").set_index(["lesson_id", "candidate"])
    assert list(comparison.loc["essay"].index) == ["pcm", "gpcm"]
    assert comparison["log_loss"].between(0.4, 1.3).all()
    assert "Exam quiz, lesson quiz" in output


def test_a_narrow_prior_is_labelled_in_the_build_and_new_cuts_review_without_refitting(built):
    assert "0 new fits" in built.dbt("build", review={"weak_slope": 9})
    assert built.value("select count(*) from item_flags where flag = 'weak_discrimination'") == 108
    assert built.column("select distinct is_prior_dominated from fits") == [False]
    built.dbt("build", prior={"slope_sd": 0.1})
    assert built.column("select distinct is_prior_dominated from fits") == [True]
