"""The estimator's experiments. All data here is synthetic."""

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from support.data import simulate
from support.warehouse import BIN, clean_environment, finish, start
from thetamart.cli.validating import parse_candidates
from thetamart.irt.matrix import as_scores
from thetamart.validation import holdout
from thetamart.validation.recovery import SCENARIOS, SIZES, recover, summarise
from thetamart.workers import Workers


def slopes(candidate, scenarios, replicates):
    estimates = recover(parse_candidates([candidate]), scenarios, replicates, seed=1, workers=Workers(1))
    return summarise(estimates, ["n_persons"]).query("parameter == 'a'")


def test_the_default_prior_is_nearly_unbiased_and_its_intervals_cover():
    summary = pd.concat([slopes("2pl:weak", SIZES[1:3], replicates=500), slopes("2pl:weak", SIZES[3:], replicates=100)])
    assert summary["n_persons"].tolist() == [200, 500, 2000, 20_000]
    assert summary["ratio"].between(0.98, 1.02).all()
    assert summary["coverage"].between(0.93, 0.97).all()


def test_a_narrow_prior_ties_the_slopes_to_n():
    small, large = slopes("2pl:narrow", [SIZES[1], SIZES[3]], replicates=10)["regression"]
    assert small < 0.25 < 0.5 < large < 0.7


@pytest.mark.parametrize("candidate", ["rasch", "3pl", "pcm", "gpcm"])
def test_the_other_models_recover_their_parameters(candidate):
    summary = summarise(
        recover(parse_candidates([candidate]), [SIZES[3]], 25, seed=1, workers=Workers(1)), ["candidate"]
    )
    assert (summary["bias"].abs() < 0.05).all()
    assert (summary["coverage"] > 0.92).all()


def test_held_out_answers_favour_the_model_that_made_them():
    responses = simulate(4000, 25, median_slope=2)[0]
    guessed = responses.mask(np.random.default_rng(1).random(responses.shape) < 0.25, 1)
    table, _ = holdout.compare(
        as_scores(guessed), parse_candidates(["rasch", "2pl", "3pl"]), seed=0, workers=Workers(1)
    )
    assert table["log_loss"].is_monotonic_decreasing
    assert table["behind_best"][1] > 2 * table["behind_best_se"][1]
    assert table["calibration_error"][2] < 0.01


def test_the_command_needs_no_database_and_repeats_itself(tmp_path):
    for folder in ("first", "second"):
        command = (
            BIN / "thetamart",
            "validate",
            "--replicates",
            1,
            "--candidate",
            "2pl:{slope_sd: 0.5}",
            "--out",
            folder,
        )
        finish(start(*command, env=clean_environment(THETAMART_DSN="unused"), cwd=tmp_path))
    first, second = (pd.read_csv(tmp_path / folder / "recovery.csv") for folder in ("first", "second"))
    pd.testing.assert_frame_equal(first, second)
    assert first["scenario"].nunique() == len(SCENARIOS)
    assert len(PdfReader(tmp_path / "first" / "recovery.pdf").pages) == 2
