"""Awkward data gets a right answer or a named reason. All data here is synthetic."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import thetamart
from support.data import simulate
from thetamart.irt.abilities import relative_information

ESTIMATES = ["a", "b", "d", "a_se", "b_se"]
both_priors = pytest.mark.parametrize("prior", ["weak", "none"])


@pytest.fixture
def responses():
    return simulate(1500, 15)[0]


@pytest.mark.parametrize(("column", "reason"), [(1, "all_correct"), (0, "none_correct"), (np.nan, "too_few_responses")])
def test_a_question_without_variation_is_named_and_disturbs_nothing(responses, column, reason):
    fit = thetamart.fit(responses.assign(extra=column))
    extra = fit.items.loc["extra"]
    assert (extra["stability"], extra["reason"]) == ("not_estimable", reason)
    assert extra[ESTIMATES].isna().all()
    pd.testing.assert_frame_equal(fit.items.drop("extra"), thetamart.fit(responses).items)


@pytest.mark.parametrize(
    ("shape", "reason"),
    [((500, 2), "too_few_items"), ((12, 10), "too_few_persons"), ((0, 4), "too_few_persons")],
)
def test_a_lesson_that_is_too_small_is_refused(shape, reason):
    with pytest.raises(thetamart.NotEstimable) as refusal:
        thetamart.fit(simulate(*shape)[0])
    assert refusal.value.reason == reason


@pytest.mark.parametrize("value", [1.0, np.nan])
def test_a_lesson_with_no_estimable_question_is_refused(value):
    with pytest.raises(thetamart.NotEstimable, match="Too few questions: 0"):
        thetamart.fit(np.full((100, 5), value))


def test_a_table_beyond_the_size_limit_is_refused():
    with pytest.raises(thetamart.NotEstimable, match="rows are people"):
        thetamart.fit(np.ones((40, 5001)))


def test_a_reversed_key_gives_the_mirrored_slope_and_no_rank(responses):
    sound = thetamart.fit(responses, prior="none").items
    reversed_key = responses.assign(q03=1 - responses["q03"])
    fit = thetamart.fit(reversed_key, prior="none")
    assert fit.items.loc["q03", "a"] == pytest.approx(-sound.loc["q03", "a"], abs=1e-4)
    assert fit.items.loc["q03", "reason"] == "negative_slope"
    ranks = relative_information(fit.item_model, fit.items.index, fit.score(reversed_key)["theta"].to_numpy())
    assert ranks.index[ranks["information_label"].isna()].tolist() == ["q03"]


def test_the_scale_points_the_way_of_most_questions():
    responses = simulate(2000, 9, seed=3)[0]
    steep = simulate(2000, 9, seed=3, median_slope=3)[0]
    responses.iloc[:, :4] = 1 - steep.iloc[:, :4]
    assert np.sign(thetamart.fit(responses).items["a"]).tolist() == [-1] * 4 + [1] * 5


@both_priors
@pytest.mark.parametrize("sign", [1, -1])
def test_identical_or_opposite_answers_are_finite_unreliable_and_bend_nothing(responses, prior, sign):
    alone = thetamart.fit(responses, prior=prior).items
    copy = responses["q01"] if sign == 1 else 1 - responses["q01"]
    items = thetamart.fit(responses.assign(copy=copy), prior=prior).items
    assert items.loc[["q01", "copy"], "stability"].tolist() == ["unreliable"] * 2
    assert items.loc[["q01", "copy"], "reason"].tolist() == ["identical_responses"] * 2
    assert items.loc["copy", "a"] == sign * alone.loc["q01", "a"]
    pd.testing.assert_frame_equal(items.drop("copy")[ESTIMATES], alone[ESTIMATES])


@both_priors
def test_nearly_identical_answers_stay_finite_and_are_marked(responses, prior):
    copy = responses["q01"].copy()
    copy.iloc[0] = np.nan
    items = thetamart.fit(responses.assign(copy=copy), prior=prior).items
    assert np.isfinite(items[["a", "d", "a_se"]]).all(axis=None)
    assert items.loc[["q01", "copy"], "stability"].tolist() == ["unreliable"] * 2


def test_a_flat_slope_has_no_b(responses):
    noise = responses.sum(axis=1).rank(method="first") % 5 > 0  # four in five, at every level
    item = thetamart.fit(responses.assign(noise=noise)).items.loc["noise"]
    assert np.isnan(item["b"])
    assert np.isnan(item["b_se"])
    assert item["d"] == pytest.approx(np.log(4), abs=0.2)
    assert (item["reason"], item["b_stability"]) == ("flat_slope", "not_estimable")


def test_a_person_without_responses_is_left_out_and_counted(responses):
    padded = responses.reindex(range(len(responses) + 7))
    fit = thetamart.fit(padded)
    assert (fit.n_persons, fit.n_persons_left_out) == (1500, 7)
    pd.testing.assert_frame_equal(fit.items, thetamart.fit(responses).items)
    assert fit.score(padded)["theta"].isna().tolist() == [False] * 1500 + [True] * 7


def test_perfect_and_zero_scores_are_finite_and_the_most_extreme(responses):
    fit = thetamart.fit(responses)
    zero, perfect = fit.score(np.array([[0] * 15, [1] * 15]))["theta"]
    assert -4 < zero < 0 < perfect < 4
    assert fit.score(responses)["theta"].between(zero - 1e-9, perfect + 1e-9).all()


def test_one_person_scores_the_same_alone_in_any_form(responses):
    fit = thetamart.fit(responses)
    together = fit.score(responses).iloc[7]
    person = responses.iloc[7]
    for alone in (person, person.iloc[::-1], person.to_numpy(), person.tolist(), responses.iloc[[7]]):
        np.testing.assert_allclose(fit.score(alone).iloc[0], together, atol=1e-12)


def test_scoring_refuses_columns_that_it_cannot_match(responses):
    fit = thetamart.fit(responses)
    with pytest.raises(thetamart.Refusal, match="not items of the fit: total"):
        fit.score(responses.assign(total=1))
    with pytest.raises(thetamart.Refusal, match="15 items, but the array has 3"):
        fit.score([1, 0, 1])


def test_disconnected_booklets_are_refused_with_their_groups(responses):
    responses.iloc[:700, 8:] = responses.iloc[700:, :8] = np.nan
    with pytest.raises(thetamart.NotEstimable, match=r"2 groups.*\[q01, .*\[q09, ") as refusal:
        thetamart.fit(responses)
    assert refusal.value.reason == "disconnected"


def test_a_question_that_all_got_right_connects_nothing(responses):
    responses.iloc[:700, 8:] = responses.iloc[700:, :8] = np.nan
    with pytest.raises(thetamart.NotEstimable, match="disconnected"):
        thetamart.fit(responses.assign(shared=1))


def test_a_1500_question_test_has_no_underflow_or_grid_bias():
    responses, truth, theta = simulate(1000, 1500)
    fit = thetamart.fit(responses, prior="none")
    # The scale is that of this sample, whose SD is not exactly 1.
    assert fit.items["a"].mean() / (truth["a"].mean() * theta.std()) == pytest.approx(1, abs=0.01)
    scores = fit.score(responses)
    z = (scores["theta"] - (theta - theta.mean()) / theta.std()) / scores["theta_se"]
    assert z.std() == pytest.approx(1, abs=0.1)


def test_a_fit_that_has_not_converged_gives_no_estimates(responses):
    with pytest.raises(thetamart.NotEstimable) as refusal:
        thetamart.fit(responses, max_iterations=2)
    assert refusal.value.reason == "not_converged"


@pytest.mark.parametrize("value", [2, -1, 0.5, np.inf, "B"])
def test_a_value_that_is_no_score_is_located(responses, value):
    responses = responses.astype(object if isinstance(value, str) else float)
    responses.iloc[4, 2] = value
    with pytest.raises(thetamart.Refusal, match=r"Item q03 holds .* in row 5"):
        thetamart.fit(responses)


@pytest.mark.parametrize("dtype", ["Int64", "boolean", "float32", object])
def test_nullable_and_other_column_types_give_the_same_fit(dtype):
    responses = simulate(400, 6, missing=0.1)[0]
    pd.testing.assert_frame_equal(thetamart.fit(responses.astype(dtype)).items, thetamart.fit(responses).items)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prior": "vague"}, "weak, none, or numbers"),
        ({"prior": {"slope_sd": 0}}, "slope_sd"),
        ({"min_person": 5}, "Did you mean min_persons"),
    ],
)
def test_bad_options_are_refused(responses, options, message):
    with pytest.raises(thetamart.Refusal, match=message):
        thetamart.fit(responses, **options)


def test_the_python_api_loads_no_heavy_framework():
    code = "import sys, thetamart; thetamart.fit; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"dbt", "great_expectations", "matplotlib", "psycopg"}
