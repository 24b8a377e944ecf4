"""Planted faults are found and sound questions are spared. All data here is synthetic."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

import thetamart
from support.data import simulate, simulate_part_marks
from support.planted import PLANTED, planted_lesson
from thetamart.review.queue import discoveries


def flags_of(review):
    return set(zip(review.flags["item"], review.flags["flag"], strict=True))


def test_each_planted_fault_is_found_nine_times_in_ten_and_sound_questions_are_spared():
    found, n_lessons = Counter(), 40
    for seed in range(n_lessons):
        options, key, groups, true_key = planted_lesson(seed)
        review = thetamart.review_items(options, key=key, groups=groups)
        found.update(flags_of(review))
        assert review.flags.iloc[0][["item", "suggested_key"]].tolist() == ["q01", true_key]
    assert min(found[fault] for fault in PLANTED.items()) >= 0.9 * n_lessons
    assert sum(n for (item, _), n in found.items() if item not in PLANTED) <= 0.02 * 25 * n_lessons


@pytest.mark.parametrize("gaps", ["random", "booklets"])
def test_faults_are_found_despite_missing_responses(gaps):
    options, key, groups, _ = planted_lesson(1, n_persons=4000)
    if gaps == "random":
        options = options.mask(np.random.default_rng(0).random(options.shape) < 0.2)
    else:
        options.iloc[:2000, 10:20] = options.iloc[2000:, 20:] = None
    review = thetamart.review_items(options, key=key, groups=groups)
    assert flags_of(review) == set(PLANTED.items())
    assert review.items["s_x2"].isna().all() == any("S-X2" in note for note in review.notes) == (gaps == "random")


def test_a_large_n_flags_nothing_for_a_slight_departure_from_the_model():
    options, key, groups, _ = planted_lesson(2, n_persons=60_000, is_sound=True)
    lucky = np.random.default_rng(0).random(options.shape) < 0.1
    review = thetamart.review_items(options.mask(lucky, pd.Series(key), axis=1), key=key, groups=groups)
    assert (review.items["s_x2_p"] < 0.01).mean() > 0.3
    assert review.flags.empty
    assert not review.is_multidimensional


@pytest.mark.parametrize("model", ["2pl", "gpcm"])
def test_the_fit_statistics_keep_their_error_rate(model):
    lessons = (
        simulate(1500, 20, seed)[0] if model == "2pl" else simulate_part_marks(1500, [2, 3] * 6, seed)
        for seed in range(25)
    )
    items = pd.concat(thetamart.review_items(lesson, thetamart.fit(lesson, model)).items for lesson in lessons)
    assert 0.02 < (items["s_x2_p"] < 0.05).mean() < 0.08
    assert (items["bend_z"].abs() > 1.96).mean() < 0.08


def test_two_abilities_are_noticed():
    responses = simulate(1500, 16, seed=1)[0].join(simulate(1500, 8, seed=2)[0].add_prefix("other_"))
    assert thetamart.review_items(responses).is_multidimensional


@pytest.mark.parametrize("model", ["2pl", "rasch", "3pl"])
def test_a_reversed_key_a_weak_question_and_a_constant_one_are_queued_in_that_order(model):
    responses = simulate(1500, 15)[0]
    responses = responses.assign(q01=1 - responses["q01"], easy=1, noise=np.arange(1500) % 2)
    flags = thetamart.review_items(responses, thetamart.fit(responses, model)).flags.query("flag != 'misfit'")
    assert flags[["item", "flag"]].to_numpy().tolist() == [
        ["q01", "key_error"],
        ["noise", "weak_discrimination"],
        ["easy", "not_estimable"],
    ]


def biased_lesson():
    """Eight of 24 questions are harder for the focal group."""
    rng = np.random.default_rng(0)
    is_focal = np.arange(6000) < 2500
    logit = rng.normal(size=(6000, 1)) - rng.normal(0, 0.7, 24) - 0.9 * np.outer(is_focal, np.arange(24) < 8)
    return pd.DataFrame(rng.logistic(size=logit.shape) < logit), pd.Series(np.where(is_focal, "f", "r"), name="side")


def test_purification_takes_biased_questions_out_of_the_match():
    responses, groups = biased_lesson()
    plain, purified = (
        thetamart.review_items(responses, groups=groups, dif_purify=p).dif["mh_delta"] for p in (False, True)
    )
    assert plain[8:].mean() > 0.6
    assert purified[8:].mean() == pytest.approx(0, abs=0.1)
    assert purified[:8].mean() == pytest.approx(-2.35 * 0.9, abs=0.15)


def test_the_reference_group_can_be_set_and_small_groups_are_not_named():
    responses, groups = biased_lesson()
    groups[:5] = "tiny"
    review = thetamart.review_items(responses, groups=groups, dif_reference={"side": "f"})
    assert set(review.dif["focal_group"]) == {"r"}
    assert review.dif["mh_delta"][:8].min() > 1
    assert "2 of 3 groups" in review.notes[-1]
    assert "tiny" not in " ".join(review.notes)


def test_dif_in_a_part_marked_question_is_found():
    responses = simulate_part_marks(2000, [3] * 12)
    is_focal = np.arange(2000) % 2 == 1
    responses.loc[is_focal & (np.arange(2000) % 3 == 0), "q04"] -= 1
    responses = responses.clip(0)
    review = thetamart.review_items(
        responses, thetamart.fit(responses, "gpcm"), groups=pd.Series(is_focal, name="focal")
    )
    assert [item for item, flag in flags_of(review) if flag == "dif"] == ["q04"]


@given(st.lists(st.floats(0, 0.2), min_size=1, max_size=30))
def test_discoveries_agree_with_scipy(p_values):
    assert discoveries(pd.Series(p_values), 0.0437).tolist() == (false_discovery_control(p_values) <= 0.0437).tolist()


def test_small_sound_classes_are_seldom_flagged():
    reviews = (thetamart.review_items(simulate(80, 12, seed)[0]) for seed in range(60))
    assert sum(len(review.flags) for review in reviews) < 0.03 * 60 * 12


def test_true_or_false_questions_beside_numbered_options_are_scored_by_their_own_keys():
    scores = simulate(300, 6)[0].astype(int)
    first = scores.columns[0]
    options = (2 - scores).assign(**{first: scores[first] == 1})
    key = dict.fromkeys(scores.columns, 1) | {first: True}
    assert thetamart.review_items(options, key=key).items["p"].tolist() == pytest.approx(scores.mean().tolist())
