"""Linking against known truth."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import thetamart
from support.data import simulate, simulate_part_marks
from support.years import Cohorts, answer, last_trend, place, simulate_years
from thetamart.linking.constants import ANCHOR_METHODS
from thetamart.linking.outcomes import true_score_conversions
from thetamart.linking.placing import place_on_bank
from thetamart.options import LinkOptions


@given(st.floats(0.5, 2), st.floats(-2, 2), st.sampled_from(ANCHOR_METHODS), st.integers(0, 99), st.booleans())
def test_an_exact_change_of_scale_is_recovered(slope, intercept, method, seed, guesses):
    base = simulate(1, 8, seed)[1].assign(c=0.2 * guesses)
    new = base.assign(a=base["a"] * slope, b=(base["b"] - intercept) / slope).sample(frac=1, random_state=seed)
    link = thetamart.link(new, base, method)
    assert [link.slope, link.intercept] == pytest.approx([slope, intercept], abs=1e-6)


def test_the_api_says_what_it_cannot_link():
    items = simulate(1, 5)[1]
    assert thetamart.link(items.assign(b=items["b"].mask(items.index == "q02")), items).left_out == ["q02"]
    for new, method, words in (
        (items.rename(str.upper), "haebara", "there are 0"),
        (items[["a"]], "haebara", "columns a and b"),
        (pd.concat([items, items]), "haebara", "two rows"),
        (items, "lord", "must be one of"),
    ):
        with pytest.raises(thetamart.Refusal, match=words):
            thetamart.link(new, items, method)
    responses = simulate(200, 5)[0]
    with pytest.raises(thetamart.NotEstimable, match="ties new to the scale"):
        thetamart.fit_concurrent({"old": responses, "new": responses.rename(columns=str.upper)})


@pytest.mark.parametrize("n_years", [2, 5])
def test_stronger_students_and_easier_questions_are_told_apart_with_honest_intervals(n_years):
    covered, lost = [], []
    for seed in range(60 // n_years):
        for growth, easing in ((0.5, 0), (0, 0.5)):
            means = np.linspace(0, growth, n_years)
            responses, truths = simulate_years(seed, means, easing / (n_years - 1), n_items=30, n_anchors=10)
            placements = place(responses)
            trend, (first, *_, last) = last_trend(placements), truths.values()
            assert (trend["mean_theta"] > 0.25) == bool(growth)
            covered.append(trend["mean_theta_low"] < growth < trend["mean_theta_high"])
            covered.append(trend["b_change_low"] < last["b"].mean() - first["b"].mean() < trend["b_change_high"])
            lost += [len(bridge.kept) < 10 for bridge in placements[-1].path]
    assert len(placements[-1].path) == n_years - 1
    assert np.mean(covered) > 0.87
    assert np.mean(lost) < 0.06


@pytest.mark.parametrize("model", ["rasch", "2pl", "3pl"])
@pytest.mark.parametrize("drift", [-1, 1])
def test_a_drifting_anchor_is_set_aside_with_its_evidence(model, drift):
    placement = place(simulate_years(3, [0, 0.5], n_persons=3000, drift=drift)[0], "concurrent", model=model)[1]
    anchors = placement.path[0].anchors
    assert anchors.at["y0q00", "status"] == "drifted"
    assert ("harder" if drift > 0 else "easier") in anchors.at["y0q00", "evidence"]
    if model == "rasch":
        assert {link.slope for link in placement.transformations.values()} == {1}
    else:
        assert len(placement.path[0].kept) == 11
        assert placement.transformations["concurrent"].intercept == pytest.approx(0.5, abs=0.1)


def test_the_effect_of_each_anchor_is_that_of_linking_without_it():
    base, new = place(simulate_years(0, [0, 0.3])[0])
    without = thetamart.link(new.form.items.drop("y0q03"), base.form.items)
    whole, change = new.transformations["stocking_lord"], new.path[0].anchors.loc["y0q03"]
    assert without.intercept == pytest.approx(whole.intercept + change["intercept_change"])
    assert without.slope == pytest.approx(whole.slope + change["slope_change"])


@pytest.mark.parametrize(
    ("n_anchors", "answers", "status"),
    [
        (0, None, "nothing_shared"),
        (3, None, "too_few_anchors"),
        (8, None, "poor_coverage"),
        (20, np.nan, "anchors_not_answered"),
        (20, 0, "anchors_not_answered"),
    ],
)
def test_a_design_that_cannot_link_is_refused_by_name(n_anchors, answers, status):
    responses, _ = simulate_years(0, [0, 0], n_persons=600, n_items=80, n_anchors=n_anchors)
    if answers is not None:
        responses["y1"].iloc[:, -n_anchors:] = answers
    for placement in place(responses):
        assert (placement.status, placement.linked, placement.transformations) == (status, None, {})


def test_disconnected_groups_are_named_and_a_new_year_moves_no_earlier_link():
    responses, _ = simulate_years(0, [0, 0, 0, 0])
    assert [p.transformations["haebara"].slope for p in place(responses)[1:3]] == [
        p.transformations["haebara"].slope for p in place({name: responses[name] for name in ("y0", "y1", "y2")})[1:]
    ]
    responses["y2"] = responses["y2"].iloc[:, :-12]
    placements = place(responses)
    assert [p.status for p in placements] == ["linked", "linked", "nothing_shared", "nothing_shared"]
    assert "[y0, y1] and [y2, y3]" in placements[3].explanation


def test_people_link_only_where_declared_and_measurement_error_does_not_bend_it():
    rng, long, short = np.random.default_rng(0), simulate(1, 60, 1)[1], simulate(1, 8, 2)[1].rename(str.upper)
    theta = rng.normal(size=12_000)
    retakes = rng.random(len(theta)) < 1 / (1 + np.exp(theta))  # mostly the weaker
    newcomers = rng.normal(theta[retakes].mean(), theta[retakes].std(), 2000)
    second = answer(short, np.r_[theta[retakes], newcomers], rng)
    responses = {
        "old": answer(long, theta, rng),
        "new": second.set_axis(np.r_[np.flatnonzero(retakes), -np.arange(1, 2001)]),
    }
    assert place(responses)[1].status == "nothing_shared"
    link = place(responses, declared={frozenset(responses): "common_persons"})[1].transformations["common_persons"]
    errors = np.array([link.slope - theta[retakes].std(), link.intercept - theta[retakes].mean()])
    assert (np.abs(errors) < 2.5 * np.sqrt(link.covariance.diagonal())).all()
    assert (np.abs(errors) < 0.04).all()
    few = responses | {"new": responses["new"].iloc[-2050:]}
    assert place(few, declared={frozenset(few): "common_persons"})[1].status == "too_few_common_persons"


@pytest.mark.parametrize("model", ["pcm", "gpcm"])
def test_part_marked_forms_link_and_keep_their_curves(model):
    everyone = simulate_part_marks(6000, [1, 2, 3, 4] * 6, seed=1)
    is_new = np.random.default_rng(0).random(6000) < 1 / (1 + np.exp(-0.15 * (everyone.sum(axis=1) - 30)))
    base, new = place(
        {"old": everyone[~is_new].iloc[:, :18], "new": everyone[is_new].iloc[:, 6:]}, "concurrent", model=model
    )
    link = new.transformations["stocking_lord"]
    assert link.intercept > 0.5
    assert new.transformations["concurrent"].intercept == pytest.approx(link.intercept, abs=0.06)
    theta, moved = np.linspace(-2, 2, 5), new.form.rescaled(link.slope, link.intercept)
    np.testing.assert_allclose(
        moved.model.curves(link.slope * theta + link.intercept).mean, new.form.model.curves(theta).mean
    )
    pd.testing.assert_frame_equal(new.linked.thresholds.loc["q08"], base.linked.thresholds.loc["q08"])


def test_a_bank_fixes_trend_items_and_releases_one_that_moved():
    responses, truths = simulate_years(5, [0, 0.5], n_persons=4000, drift=1)
    cohorts = Cohorts(responses)
    bank = replace(cohorts.form("y0"), n_persons=np.inf)
    placement = place_on_bank(cohorts.form("y1"), bank, cohorts, LinkOptions())
    kept, items = placement.path[0].kept, placement.linked.items
    assert len(kept) == 11
    assert items.loc[kept, ["a", "b"]].equals(bank.items.loc[kept, ["a", "b"]])
    assert items.at["y0q00", "b"] == pytest.approx(truths["y1"].at["y0q00", "b"], abs=0.15)
    assert placement.transformations["fixed_parameter"].intercept == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("model", ["2pl", "3pl"])
def test_conversions_rise_and_a_form_converts_to_itself(model):
    base, new = place(simulate_years(0, [0, 0], easing=0.6)[0], model=model)
    same, table = (true_score_conversions(form.linked, base.linked) for form in (base, new))
    np.testing.assert_allclose(same["base_score"], same["score"], atol=1e-9)
    assert (np.diff(table["base_score"]) > 0).all()
    assert table["base_score"].iloc[[0, -1]].tolist() == [0, 40]
    assert table.at[25, "base_score"] < 23
