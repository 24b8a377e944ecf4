"""The fast estimator against the textbook formula, on generated data."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import log_expit, logsumexp
from scipy.stats import norm

import thetamart
from support.data import simulate
from thetamart.irt.abilities import observed_curves, relative_information, reliability
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import as_scores

lessons = st.builds(
    lambda **shape: simulate(**shape)[0],
    n_persons=st.integers(150, 700),
    n_items=st.integers(4, 10),
    seed=st.integers(0, 10_000),
    missing=st.sampled_from([0.0, 0.03, 0.25]),
)


def textbook_log_likelihood(responses, parameters):
    nodes = np.linspace(-8, 8, 161)
    slope, intercept = parameters.reshape(2, -1)
    logit = np.outer(slope, nodes) + intercept[:, None]
    scores = responses.to_numpy()
    log_joint = (scores == 1) @ log_expit(logit) + (scores == 0) @ log_expit(-logit)
    return logsumexp(log_joint, b=norm.pdf(nodes) * 0.1, axis=1).sum()


@given(lessons, st.sampled_from([0.1, 2.0]))
def test_estimates_and_errors_are_those_of_the_true_posterior(responses, slope_sd):
    fit = thetamart.fit(responses, prior={"slope_sd": slope_sd})
    at = fit.items[["a", "d"]].to_numpy().T.ravel()
    mean, sd = np.repeat([1, 0], len(fit.items)), np.repeat([slope_sd, 5], len(fit.items))

    def objective(parameters):
        return textbook_log_likelihood(responses, parameters) + norm.logpdf(parameters, mean, sd).sum()

    steps = 1e-3 * np.eye(len(at))
    up, down = (np.array([objective(at + sign * step) for step in steps]) for sign in (1, -1))
    both = np.array([[objective(at + u + v) + objective(at - u - v) for v in steps] for u in steps])
    hessian = (both - (up + down)[:, None] - (up + down) + 2 * objective(at)) / 2e-6
    covariance = np.linalg.inv(-hessian)

    assert fit.log_likelihood == pytest.approx(textbook_log_likelihood(responses, at), abs=1e-3)
    assert np.abs(covariance @ (up - down) / 2e-3).max() < 1e-4
    errors = fit.items[["a_se", "d_se"]].to_numpy().T.ravel()
    np.testing.assert_allclose(errors, np.sqrt(covariance.diagonal()), rtol=0.002)


@given(lessons, st.integers(0, 100))
def test_the_order_of_people_and_questions_does_not_matter(responses, seed):
    shuffled = responses.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    expected, actual = thetamart.fit(responses).items, thetamart.fit(shuffled).items
    pd.testing.assert_frame_equal(actual.loc[expected.index], expected, atol=1e-6, rtol=0)


@given(st.integers(30, 80), st.integers(3, 12), st.integers(0, 10_000), st.sampled_from(["weak", "none"]))
def test_small_noisy_lessons_give_finite_numbers_or_a_reason(n_persons, n_items, seed, prior):
    responses = simulate(n_persons, n_items, seed, missing=0.1, median_slope=0.5)[0]
    try:
        items = thetamart.fit(responses, prior=prior).items
    except thetamart.NotEstimable as refusal:
        reason = refusal.reason
    else:
        estimated = items[items["stability"] != "not_estimable"]
        assert np.isfinite(estimated[["a", "d", "a_se", "d_se"]]).all(axis=None)
        assert items["reason"].notna().equals(items["stability"] != "stable")
        return
    assert reason in ("too_few_persons", "too_few_items", "not_converged")


def test_reliability_is_the_squared_correlation_with_true_ability():
    responses, _, theta = simulate(20_000, 20)
    scores = thetamart.fit(responses).score(responses)
    assert reliability(scores) == pytest.approx(np.corrcoef(scores["theta"], theta)[0, 1] ** 2, abs=0.01)


def test_information_percentiles_count_half_of_the_ties():
    items = pd.DataFrame({"a": [0.5, 1.0, 1.0, 2.0, -3.0, np.nan], "d": 0.0, "c": np.nan, "used_in_scores": True})
    ranks = relative_information(ItemModel.from_tables(items, pd.DataFrame(), 1), items.index, np.array([0.0]))
    assert ranks["information"][:4].tolist() == [0.0625, 0.25, 0.25, 1.0]
    assert ranks["information_percentile"][:4].tolist() == [12.5, 50, 50, 87.5]
    assert ranks["information_label"].fillna("-").tolist() == ["LOW", "MEDIUM", "MEDIUM", "HIGH", "-", "-"]


def test_observed_proportions_follow_the_true_curves():
    responses, truth, _ = simulate(40_000, 8)
    curves = observed_curves(as_scores(responses), thetamart.fit(responses).item_model, responses.columns)
    curves = curves.query("n_persons > 2000")
    item = truth.loc[curves["content_id"]].to_numpy()
    expected = 1 / (1 + np.exp(-item[:, 0] * (curves["theta"] - item[:, 1])))
    assert len(curves) > 40
    np.testing.assert_allclose(curves["proportion_correct"], expected, atol=0.02)
