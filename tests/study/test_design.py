"""Sample sizes and samples."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thetamart import Refusal
from thetamart.settings import Settings, Sweep
from thetamart.study.design import Pool, study_sizes, sweep_sizes
from thetamart.study.sampling import draw

POOLS = [
    Pool("old", "arts", 2025, 520, "music", "Music", 510),
    Pool("new", "arts", 2026, 480, "music", "Music", 490),
    Pool("new", "arts", 2026, 480, "drama", "Drama", 485),
    Pool("lab", "science", 2026, None, "physics", "Physics", 90),
]
RESIT = Pool("resit", "arts", 2026, 60, "music", "Music", 55)


def sizes(pools=POOLS, **settings):
    return {(pool.exam_id, size) for pool, size in study_sizes(pools, Settings.checked(settings)).items()}


@pytest.mark.parametrize(("rule", "size"), [(300, 300), ("attendance", 480), ("max_feasible", 485)])
def test_a_track_gets_one_size(rule, size):
    assert sizes(study_sample_sizes={"arts": rule}) == {("old", size), ("new", size)}


def test_one_rule_covers_all_tracks_and_no_rule_means_no_study():
    assert sizes(study_sample_sizes="max_feasible") == {("old", 485), ("new", 485), ("lab", 90)}
    assert sizes() == set()


def test_the_user_names_the_exams_of_a_year_that_has_several():
    with pytest.raises(Refusal, match="several exams in 2026: new, resit"):
        sizes([*POOLS, RESIT], study_sample_sizes={"arts": 50})
    with pytest.raises(Refusal, match="at most one for each lesson"):
        sizes([*POOLS, RESIT], study_sample_sizes={"arts": 50}, study_exams=["new", "resit"])
    assert sizes([*POOLS, RESIT], study_sample_sizes={"arts": 50}, study_exams=["resit"]) == {
        ("old", 50),
        ("resit", 50),
    }


@pytest.mark.parametrize(
    ("pools", "rules", "message"),
    [
        (POOLS, {"arts": 500}, r"(?s)490  music.*485  drama.*keeps all 2 lessons is 485"),
        (POOLS, {"art": 100}, "art, which is no track"),
        (POOLS, "attendance", "science has no single attendance"),
        (POOLS, {"arts": 5}, "a fit needs 30 people"),
        (POOLS, {"arts": "all"}, "not a whole number, attendance or max_feasible"),
        ([replace(RESIT, size=4)], "max_feasible", "no N keeps every lesson"),
        ([replace(RESIT, year=None)], 40, "have no year: resit"),
    ],
)
def test_a_study_that_cannot_be_done_is_refused(pools, rules, message):
    with pytest.raises(Refusal, match=message):
        sizes(pools, study_sample_sizes=rules)


def test_the_sweep_takes_the_latest_exam_at_doubling_sizes():
    assert sweep_sizes(POOLS, Sweep(lesson_id="music")) == [(POOLS[1], size) for size in (100, 200, 400, 490)]
    with pytest.raises(Refusal, match="has 490 usable"):
        sweep_sizes(POOLS, Sweep(lesson_id="music", sample_sizes=[100, 600]))


@given(st.integers(2, 3000), st.floats(0, 1), st.integers(0, 99))
def test_a_sample_has_distinct_people_and_depends_only_on_its_seed(pool_size, share, replicate):
    size = max(1, int(share * pool_size))
    rows = draw(pool_size, size, 0, "pool", replicate)
    assert len(set(rows)) == size
    assert set(rows) <= set(range(pool_size))
    assert rows.tolist() == sorted(draw(pool_size, size, 0, "pool", replicate))


def test_everyone_is_equally_likely_to_be_drawn():
    counts = np.bincount(np.concatenate([draw(50, 10, 7, "pool", replicate) for replicate in range(2000)]))
    assert np.abs(counts - 400).max() < 4 * np.sqrt(2000 * 0.2 * 0.8)
