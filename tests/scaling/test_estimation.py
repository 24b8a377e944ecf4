"""The model and its estimator, against published values, an independent maximisation and known truth."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp

import thetamart
from support.data import outside, reference
from support.marks import COMMON, SIX, linear_cohort, rank_correlations
from thetamart.demo.cohort import simulate_cohort
from thetamart.scaling.model import COMPONENTS, Instrument, Subject


def test_the_standard_instrument_has_its_published_values():
    instrument = Instrument(0.2, 0.04)
    mean, variance = instrument.as_subject.moments([0, 0.664, -1.16, 1.56, -1.68, 2.08])
    assert mean == pytest.approx([45, 61.6, 16.0085, 83.9915, 5.0604, 94.9396], abs=5e-5)
    assert variance == pytest.approx([25, 25, 24.8596, 24.8596, 13.5193, 13.5193], abs=5e-5)
    beta = instrument.as_subject.ability([1, 2, 5, 10, 15, 50, 85, 99])
    assert beta == pytest.approx([-2.4003, -2.0510, -1.6845, -1.4099, -1.2007, 0.2, 1.6007, 2.8003], abs=5e-5)
    assert (instrument.measurement(0.4), instrument.error_sd) == pytest.approx((55, 5))


def maximise_directly(wide, maxima, ordered):
    """Free thresholds and a general optimiser, which share nothing with the estimator."""
    ends, counts = np.cumsum(maxima), {}
    for i, j in combinations(range(len(maxima)), 2):
        counts[i, j] = wide.iloc[:, [i, j]].dropna().astype(int).value_counts()

    def loss(thresholds):
        psi = [np.r_[0, -own.cumsum()] for own in np.split(thresholds, ends[:-1])]
        total = sum(own.mean() for own in np.split(thresholds, ends[:-1])) ** 2
        for (i, j), table in counts.items():
            joint = psi[i][:, None] + psi[j]
            by_sum = [logsumexp(joint[::-1].diagonal(offset)) for offset in range(-maxima[i], maxima[j] + 1)]
            total -= sum(n * (joint[x, y] - by_sum[x + y]) for (x, y), n in table.items()) / len(wide)
        return total

    in_order = {"type": "ineq", "fun": lambda t: np.delete(np.diff(t), ends[:-1] - 1)}
    return minimize(loss, np.zeros(ends[-1]), method="SLSQP", constraints=[in_order] * ordered, tol=1e-13).x


@pytest.mark.parametrize("is_disordered", [False, True])
def test_with_few_marks_it_agrees_with_an_independent_maximisation(is_disordered):
    rng = np.random.default_rng(0)
    thresholds = [
        [-1.5, -0.4, 0.3, 1.6],
        [-1, 0.2, 1.1],
        [-0.6, 0.9],
        [-1.2, *[-0.2, 0.6][:: 1 - 2 * is_disordered], 1.3],
    ]
    beta = rng.normal(size=(2000, 1))
    logits = [np.hstack([0 * beta, beta - own]).cumsum(axis=1) for own in thresholds]
    wide = pd.DataFrame(
        {name: (x + rng.gumbel(size=x.shape)).argmax(axis=1) for name, x in zip("abcd", logits, strict=True)}
    )
    wide, maxima = wide.mask(rng.random(wide.shape) < 0.2), list(map(len, thresholds))
    found = thetamart.scale_marks(wide, dict(zip("abcd", maxima, strict=True)), editing_cut=None).subjects
    ours = [
        Subject(m, found.loc[name, COMPONENTS].to_numpy(float)).thresholds
        for name, m in zip("abcd", maxima, strict=True)
    ]
    # Held in order, our thresholds keep a gap of 0.1 / 16 where the reference's meet.
    tolerance = 0.1 / 16 if is_disordered else 1e-4
    np.testing.assert_allclose(np.concatenate(ours), maximise_directly(wide, maxima, is_disordered), atol=tolerance)
    assert found["is_constrained"].tolist() == [False, False, False, is_disordered]


def test_the_first_pass_recovers_the_parameters_with_honest_errors():
    z = []
    for seed in range(25):
        marks, truth, _ = simulate_cohort(2000, SIX, seed)
        found = thetamart.scale_marks(marks, editing_cut=None).subjects
        z.append(
            (found[COMPONENTS] - truth) / found[[f"{name}_se" for name in COMPONENTS]].set_axis(COMPONENTS, axis=1)
        )
    z = pd.concat(z)
    assert (z.abs() < 1.96).mean(axis=None) == pytest.approx(0.95, abs=0.03)
    assert z.std().between(0.8, 1.25).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_aggregate_ranks_closer_to_true_ability_than_the_alternatives(seed):
    found = rank_correlations(*linear_cohort(6000, seed))
    assert found["rasch"] >= found["kelly"] > max(found["raw"], found["z"]) + 0.02


def test_errors_shown_to_users_match_the_real_scatter():
    marks, _, ability = simulate_cohort(5000, COMMON)
    own = thetamart.scale_marks(marks).measurements
    true = ability[own["student_id"]].to_numpy()
    scatter = (own["measurement"] - np.polyval(np.polyfit(true, own["measurement"], 1), true)).std()
    assert (own["measurement_se"] ** 2).mean() ** 0.5 == pytest.approx(scatter, rel=0.05)


@pytest.mark.parametrize(("name", "unscaled"), [("math_marks", []), ("oulad_marks", ["AAA", "BBB", "GGG"])])
def test_real_marks_give_increasing_tables_without_runaway_tails(name, unscaled):
    scaling = thetamart.scale_marks(pd.read_csv(outside(name) / "marks.csv"))
    subjects, table = scaling.subjects, scaling.conversions
    assert subjects.index[subjects["status"] != "scaled"].tolist() == unscaled
    assert (table.groupby("subject")["measurement"].diff().dropna() > 0).all()
    assert (table.groupby("subject").size() == 101).all()
    for row in scaling.parameters.itertuples():
        assert (np.diff(Subject(100, np.array([getattr(row, c) for c in COMPONENTS])).thresholds) > 0).all()
    # No possible mark lies much further out than it does among its own subject's marks.
    z = (table["mark"] - table["subject"].map(subjects["mark_mean"])) / table["subject"].map(subjects["mark_sd"])
    assert ((table["measurement"] - 50).abs() / 15 < 1.3 * z.abs() + 1.2).all()
    effects = {row["subject"]: -row["effect"] for row in reference(name)["additive"]["subjects"]}
    assert subjects["kelly_adjustment"].dropna().to_dict() == pytest.approx(effects)
