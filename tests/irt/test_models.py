"""Rasch, 3PL and the partial credit models, against outside references and the textbook formulas."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit, logsumexp, softmax
from scipy.stats import norm

import thetamart
from support.data import outside, outside_responses, reference, sat12_scored, simulate, simulate_part_marks
from thetamart.irt.abilities import person_fit

NODES = np.linspace(-8, 8, 161)


@pytest.mark.parametrize("name", ["lsat7", "sat12", "verbal_aggression", "timss2011_aut"])
def test_rasch_matches_tam(name):
    responses = (
        sat12_scored()
        if name == "sat12"
        else outside_responses(name).drop(columns=["booklet", "gender"], errors="ignore")
    )
    fit, expected = thetamart.fit(responses, "rasch", "none"), reference(name)["rasch"]
    np.testing.assert_allclose(fit.items["b"], [item["b"] for item in expected["items"]], atol=0.001)
    assert fit.ability_sd == pytest.approx(expected["sd"], abs=0.001)
    assert fit.log_likelihood == pytest.approx(expected["loglik"], abs=0.01)
    assert (fit.items["a"] == 1).all()


@pytest.mark.parametrize("name", ["verbal_aggression_pcm", "math_marks", "oulad_marks"])
def test_pcm_matches_tam(name):
    if name.endswith("pcm"):
        responses, expected = outside_responses(name).drop(columns="gender"), reference(name)["pcm"]["mml"]
    else:
        banded, subjects = reference(name)["pcm_banded"], reference(name)["fitted_on"]["subjects"]
        marks = pd.read_csv(outside(name) / "marks.csv").pivot(index="person_id", columns="subject", values="mark")
        marks = marks[subjects].dropna(thresh=2)
        responses, expected = sum(marks >= cut for cut in banded["cuts"]).where(marks.notna()), banded["mml"]
    fit = thetamart.fit(responses, "pcm", "none")
    thresholds = np.ravel([item["thresholds"] for item in expected["items"]])
    np.testing.assert_allclose(fit.thresholds["threshold"], thresholds, atol=0.001)
    np.testing.assert_allclose(fit.items["b"], [item["location"] for item in expected["items"]], atol=0.001)
    assert fit.ability_sd == pytest.approx(expected["sd"], abs=0.001)
    assert fit.log_likelihood == pytest.approx(expected["loglik"], abs=0.01)


def marginal(responses, probabilities):
    """`probabilities` has a (scores, nodes) table for each item."""
    log_joint = np.zeros((len(responses), len(NODES)))
    for column, table in zip(responses.to_numpy().T, probabilities, strict=True):
        log_joint[column == column] += np.log(table)[column[column == column].astype(int)]
    return logsumexp(log_joint, b=norm.pdf(NODES) * 0.1, axis=1).sum()


def newton_step_and_errors(objective, at):
    steps = 1e-3 * np.eye(len(at))
    up, down = (np.array([objective(at + sign * step) for step in steps]) for sign in (1, -1))
    both = np.array([[objective(at + u + v) + objective(at - u - v) for v in steps] for u in steps])
    covariance = np.linalg.inv(-(both - (up + down)[:, None] - (up + down) + 2 * objective(at)) / 2e-6)
    return np.abs(covariance @ (up - down) / 2e-3).max(), np.sqrt(covariance.diagonal())


@pytest.mark.parametrize("missing", [0, 0.15])
def test_the_3pl_is_the_maximum_of_its_posterior_with_its_errors(missing):
    responses = simulate(600, 5, missing=missing, median_slope=1.6)[0]
    responses = responses.mask((np.random.default_rng(1).random(responses.shape) < 0.2) & responses.notna(), 1)
    items = thetamart.fit(responses, "3pl").items

    def objective(parameters):
        a, d, g = parameters.reshape(3, -1, 1)
        right = expit(g) + (1 - expit(g)) * expit(a * NODES + d)
        prior = norm.logpdf(a, 1, 2) + norm.logpdf(d, 0, 5) + norm.logpdf(g, logit(0.2), 0.5)
        return marginal(responses, np.stack([1 - right, right], axis=1)) + prior.sum()

    step, errors = newton_step_and_errors(objective, np.concatenate([items["a"], items["d"], logit(items["c"])]))
    assert step < 1e-4
    ours = np.concatenate([items["a_se"], items["d_se"], items["c_se"] / (items["c"] * (1 - items["c"]))])
    np.testing.assert_allclose(ours, errors, rtol=0.003)


@pytest.mark.parametrize(("model", "missing"), [("gpcm", 0), ("gpcm", 0.2), ("pcm", 0)])
def test_part_mark_thresholds_and_errors_are_those_of_the_textbook_likelihood(model, missing):
    responses = simulate_part_marks(500, [2, 1, 3, 2], missing=missing)
    fit = thetamart.fit(responses, model, "none")
    n_slopes = 4 if model == "gpcm" else 1

    def objective(parameters):
        own = np.split(parameters[n_slopes:], [2, 3, 6])
        slopes, sd = (parameters[:4], 1) if model == "gpcm" else (np.ones(4), parameters[0])
        steps = (np.vstack([0 * NODES, a * (sd * NODES - b[:, None])]) for a, b in zip(slopes, own, strict=True))
        return marginal(responses, [softmax(step.cumsum(axis=0), axis=0) for step in steps])

    scale = fit.items[["a", "a_se"]].to_numpy() if model == "gpcm" else [[fit.ability_sd, fit.ability_sd_se]]
    at, ours = np.vstack([scale, fit.thresholds[["threshold", "threshold_se"]]]).T
    step, errors = newton_step_and_errors(objective, at)
    assert step < 1e-4
    assert fit.log_likelihood == pytest.approx(objective(at), abs=1e-3)
    np.testing.assert_allclose(ours, errors, rtol=0.003)


def test_scores_from_1_make_no_phantom_threshold_and_unused_scores_keep_their_labels():
    responses = simulate_part_marks(800, [3, 3, 2, 2])
    plain, shifted = thetamart.fit(responses, "gpcm"), thetamart.fit(responses + 1, "gpcm")
    np.testing.assert_allclose(shifted.thresholds["threshold"], plain.thresholds["threshold"])
    assert shifted.thresholds.loc["q01", "from_score"].tolist() == [1, 2, 3]
    pd.testing.assert_frame_equal(shifted.score(responses + 1), plain.score(responses))

    gap = thetamart.fit(responses.replace({"q01": {2: 1}}), "gpcm")
    assert gap.thresholds.loc["q01", ["from_score", "to_score"]].to_numpy().tolist() == [[0, 1], [1, 3]]
    theta = gap.score(np.array([[score, 1, 1, 1] for score in range(4)]))["theta"]
    assert (np.diff(theta) > 0).all()


def test_part_marks_are_never_made_right_or_wrong():
    with pytest.raises(thetamart.Refusal, match="part marks need the model pcm or gpcm"):
        thetamart.fit(simulate_part_marks(100, [2, 1, 1]), "rasch")


def test_the_gpcm_of_right_and_wrong_answers_is_the_2pl():
    responses = simulate(500, 8, missing=0.1)[0].assign(easy=1)
    pd.testing.assert_frame_equal(thetamart.fit(responses, "gpcm").items, thetamart.fit(responses).items)


@pytest.mark.parametrize("model", ["2pl", "rasch"])
def test_wle_maximises_the_weighted_likelihood_even_at_the_extremes(model):
    responses = simulate(500, 12, missing=0.1)[0]
    responses.iloc[0], responses.iloc[1] = 0, 1
    fit = thetamart.fit(responses, model)
    scores = fit.score(responses[:20], "wle")
    for (_, person), theta, error in zip(responses[:20].iterrows(), scores["theta"], scores["theta_se"], strict=True):
        a, b, x = (values[person.notna()].to_numpy() for values in (fit.items["a"], fit.items["b"], person))

        def parts(theta, a=a, b=b, x=x):
            p = expit(a * (theta - b))
            return np.log(np.where(x == 1, p, 1 - p)).sum(), (a**2 * p * (1 - p)).sum()

        best = minimize_scalar(
            lambda t: -parts(t)[0] - np.log(parts(t)[1]) / 2, bounds=(-9, 9), options={"xatol": 1e-8}
        )
        assert (theta, error) == pytest.approx((best.x, parts(best.x)[1] ** -0.5), abs=1e-5)


@pytest.mark.parametrize("model", ["3pl", "gpcm"])
def test_wle_is_nearly_unbiased_where_eap_shrinks(model):
    rng = np.random.default_rng(0)
    responses = simulate_part_marks(2000, [2] * 20) if model == "gpcm" else simulate(2000, 30, median_slope=1.6)[0]
    fit = thetamart.fit(responses, model)
    strong = fit.item_model.simulate(np.full(4000, 1.2), rng)
    assert fit.score(strong, "wle")["theta"].mean() == pytest.approx(1.2, abs=0.02)
    assert fit.score(strong)["theta"].mean() < 1.17


def test_person_fit_spares_sound_patterns_and_finds_random_answering():
    responses = simulate(4000, 40, missing=0.1)[0]
    fit = thetamart.fit(responses)
    responses.iloc[:100] = np.random.default_rng(0).integers(2, size=(100, 40))
    statistic = person_fit(fit.lined_up(responses), fit.item_model)
    assert statistic[100:].std() == pytest.approx(1, abs=0.07)
    assert (statistic[100:] < -2.33).mean() < 0.02
    assert (statistic[:100] < -2.33).mean() > 0.8


def test_a_fit_whose_prior_outweighs_its_data_is_labelled():
    responses = simulate(200, 15)[0]
    narrow = thetamart.fit(responses, prior={"slope_sd": 0.1})
    assert narrow.prior_dominated
    assert set(narrow.items["reason"]) == {"prior_dominated"}
    assert thetamart.fit(responses).prior_weight < 0.05
