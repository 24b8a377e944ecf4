"""Reported scores, and the accuracy of cuts against known truth."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import thetamart
from support.data import simulate
from support.years import answer
from thetamart.grading.classification import classification
from thetamart.grading.scores import Reporter
from thetamart.options import ReportingScale


def test_scores_are_rounded_bounded_and_cut_as_reported():
    scale = ReportingScale(intercept=50, slope=10, step=0.5, lowest=30, highest=70, cuts={"A": 60, "B": 50})
    theta = np.array([-9, -0.026, -0.025, 0.02, 1, 9, np.nan])
    results = Reporter(scale).results(pd.DataFrame({"theta": theta, "theta_se": 0.3}), theta)
    assert results["score"].tolist()[:6] == [30, 49.5, 50, 50, 60, 70]
    assert results["level"].tolist()[:6] == ["below", "below", "B", "B", "A", "A"]
    assert results["percentile"][2] == results["percentile"][3] == 50
    assert results.iloc[6].isna().all()


@given(st.integers(0, 99), st.sampled_from(["eap", "wle"]))
def test_equal_answers_tie_exactly(seed, method):
    responses = simulate(300, 6, seed)[0]
    scores = thetamart.fit(responses).score(responses, method)
    assert (scores.groupby([responses[name] for name in responses]).nunique() == 1).all(axis=None)


@pytest.mark.parametrize(
    ("n_items", "missing", "model", "method"),
    [(10, 0, "2pl", "eap"), (40, 0, "2pl", "eap"), (30, 0.4, "2pl", "wle"), (20, 0, "rasch", "eap")],
)
def test_accuracy_and_consistency_agree_with_the_true_rates(n_items, missing, model, method):
    responses, truth, theta = simulate(20_000, n_items, missing=missing)
    if model == "rasch":
        responses, theta = answer(truth := truth.assign(a=1.0), 1.4 * theta, np.random.default_rng(2)), 1.4 * theta
    again = answer(truth, theta, np.random.default_rng(1)).where(responses.notna())
    fit, reporter = thetamart.fit(responses, model), Reporter(ReportingScale(cuts={"low": 380, "mid": 500, "top": 640}))
    found = classification(fit.item_model.recode(fit.lined_up(responses)), fit.item_model, method, reporter)
    first, second = (reporter.scores(fit.score(each, method)["theta"].to_numpy()) for each in (responses, again))
    for level, cut in reporter.scale.cuts.items():
        true_rates = [np.mean((first >= cut) == (other >= cut)) for other in (reporter.scores(theta), second)]
        print(level, found.loc[level].to_numpy() - true_rates)
        assert found.loc[level].tolist() == pytest.approx(true_rates, abs=0.01)
