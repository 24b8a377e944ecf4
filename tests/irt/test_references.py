"""The 2PL against R's mirt 1.46.1, on real data."""

import numpy as np
import pandas as pd
import pytest

import thetamart
from support.data import outside_responses, reference, sat12_scored


def kb36(form):
    responses = outside_responses("kb36").query("form == @form").drop(columns="form")
    return responses.dropna(axis=1, how="all"), reference("kb36")["separate"][form]


def scored(name, *groups):
    return outside_responses(name).drop(columns=list(groups)), reference(name)["twopl"]


CASES = {
    "lsat7": lambda: scored("lsat7"),
    "verbal_aggression": lambda: scored("verbal_aggression", "gender"),
    "timss2011_aut": lambda: scored("timss2011_aut", "booklet", "gender"),
    "sat12": lambda: (sat12_scored(), reference("sat12")["twopl"]),
    "sat12_rekeyed": lambda: (sat12_scored(item32=3), reference("sat12")["twopl_item32_rekeyed"]),
    "kb36_x": lambda: kb36("X"),
    "kb36_y": lambda: kb36("Y"),
}


@pytest.mark.parametrize("case", CASES)
def test_2pl_matches_mirt(case):
    responses, expected = CASES[case]()
    fit = thetamart.fit(responses, prior="none")
    items = pd.DataFrame(expected["items"]).set_index("item").loc[fit.items.index]

    np.testing.assert_allclose(fit.items[["a", "d"]], items[["a", "d"]], rtol=0, atol=0.001)
    np.testing.assert_allclose(fit.items[["a_se", "d_se"]], items[["se_a", "se_d"]], rtol=0.01)
    assert fit.log_likelihood == pytest.approx(expected["loglik"], abs=0.01)
    has_b = items["a"].abs() > 1.96 * items["se_a"]
    assert fit.items["b"].notna().equals(has_b)
    np.testing.assert_allclose(fit.items.loc[has_b, "b_se"], items.loc[has_b, "se_b"], rtol=0.01)


@pytest.mark.parametrize("case", [case for case in CASES if not case.startswith("kb36")])
def test_abilities_match_mirt(case):
    responses, expected = CASES[case]()
    people = pd.DataFrame(expected["eap"]).set_index("person_id")
    scores = thetamart.fit(responses, prior="none").score(responses.loc[people.index])
    np.testing.assert_allclose(scores[["theta", "theta_se"]], people[["theta", "posterior_sd"]], atol=1e-4)
