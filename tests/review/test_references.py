"""The review's statistics against R, on real data."""

import numpy as np
import pandas as pd
import pytest

import thetamart
from support.data import outside, outside_responses, reference, sat12_scored


def reviewed(name):
    responses = sat12_scored() if name == "sat12" else outside_responses(name).drop(columns="gender", errors="ignore")
    return thetamart.review_items(responses, thetamart.fit(responses, prior="none"))


def sat12_key():
    return pd.read_csv(outside("sat12") / "key.csv", index_col="item")["key"]


def key_errors(review):
    return review.flags.query("flag == 'key_error'")[["queue_position", "item", "suggested_key"]].to_numpy().tolist()


@pytest.mark.parametrize("name", ["lsat7", "sat12"])
def test_classical_statistics_match_r(name):
    review, expected = reviewed(name), reference(name)["classical"]
    columns = ["p", "item_total_r", "item_rest_r"]
    np.testing.assert_allclose(review.items[columns], pd.DataFrame(expected["items"])[columns], atol=1e-8)
    assert review.alpha == pytest.approx(expected["alpha"], abs=1e-8)


@pytest.mark.parametrize("name", ["lsat7", "sat12", "verbal_aggression"])
def test_item_fit_and_q3_match_mirt(name):
    review, expected = reviewed(name), reference(name)["twopl"]
    items, pairs = pd.DataFrame(expected["item_fit"]["items"]), pd.DataFrame(expected["q3"]["pairs"])
    np.testing.assert_allclose(review.items[["infit", "outfit"]], items[["infit", "outfit"]], atol=1e-4)
    ours = [review.q3.loc[first, second] for first, second in zip(pairs["item_1"], pairs["item_2"], strict=True)]
    np.testing.assert_allclose(ours, pairs["q3"], atol=1e-4)
    # Rules for merging sparse totals differ. LSAT has none to merge, and the others agree closely.
    if name == "lsat7":
        np.testing.assert_allclose(review.items[["s_x2", "s_x2_df"]], items[["s_x2", "df"]], atol=1e-3)
    assert np.corrcoef(review.items["s_x2"], items["s_x2"])[0, 1] > 0.95


def test_the_option_table_matches_r():
    options = thetamart.review_items(outside_responses("sat12"), key=sat12_key()).options
    expected = pd.DataFrame(reference("sat12")["options"]["rows"])
    assert options[["item", "option", "is_key"]].to_numpy().tolist() == [
        [row.item, str(row.option), row.keyed] for row in expected.itertuples()
    ]
    columns = ["n", "proportion", "mean_rest", "r_rest"]
    np.testing.assert_allclose(options[columns], expected[columns], atol=1e-7)


def test_dif_matches_r():
    responses = outside_responses("verbal_aggression")
    dif = thetamart.review_items(responses.drop(columns="gender"), groups=responses["gender"]).dif
    expected = pd.DataFrame(reference("verbal_aggression")["dif"]["items"])
    assert set(zip(dif["reference_group"], dif["focal_group"], strict=True)) == {("female", "male")}
    columns = ["mh_chi2", "mh_p", "mh_odds_ratio", "mh_delta", "lr_uniform", "lr_nonuniform", "delta_r2"]
    np.testing.assert_allclose(dif[columns], expected[columns], atol=1e-6)
    np.testing.assert_allclose(dif["mh_delta_se"], 2.35 * expected["se_log_or"], atol=1e-6)


def test_sat12s_item_32_alone_is_a_key_error_also_in_resamples():
    responses, key, only_32 = outside_responses("sat12"), sat12_key(), [[1, "item32", "3"]]
    assert key_errors(thetamart.review_items(responses, key=key)) == only_32
    resamples = (responses.sample(frac=1, replace=True, random_state=seed) for seed in range(30))
    assert sum(key_errors(thetamart.review_items(sample, key=key)) == only_32 for sample in resamples) >= 27


def test_booklets_get_every_statistic():
    responses = outside_responses("timss2011_aut")
    review = thetamart.review_items(responses.iloc[:, 2:], groups=responses["gender"])
    assert review.items.notna().all(axis=None)
    assert len(review.dif) == 174
    assert set(review.dif["matched_on"]) == {"ability"}
    assert review.flags["item"].nunique() < 174 / 3
