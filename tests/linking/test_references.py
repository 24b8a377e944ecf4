"""Kolen and Brennan's two forms, against R's plink and mirt."""

import numpy as np
import pandas as pd
import pytest

import thetamart
from support.data import outside, outside_responses, reference
from support.years import place
from thetamart.linking.constants import ANCHOR_METHODS


def published(file="item_parameters.csv"):
    return dict(list(pd.read_csv(outside("kb36") / file).groupby("form")))


def forms():
    responses = outside_responses("kb36")
    return {name: responses[responses["form"] == name].drop(columns="form").dropna(axis=1) for name in "YX"}


@pytest.mark.parametrize("method", ANCHOR_METHODS)
@pytest.mark.parametrize(
    ("file", "name"),
    [("item_parameters.csv", "linking_2pl"), ("item_parameters_3pl.csv", "linking_3pl_published_parameters")],
)
def test_constants_match_plink(file, name, method):
    expected, items = reference("kb36")[name], published(file)
    link = thetamart.link(items["X"], items["Y"], method, D=expected["D"])
    assert [link.slope, link.intercept] == pytest.approx([expected[method]["A"], expected[method]["B"]], abs=1e-5)
    assert link.anchors == reference("kb36")["common_items"]


@pytest.mark.parametrize("name", ["concurrent", "fixed_parameter"])
def test_joint_fits_match_mirt(name):
    expected = reference("kb36")[name]
    if name == "concurrent":
        fit = thetamart.fit_concurrent(forms(), prior="none")
    else:
        fit = thetamart.fit_fixed(forms()["X"], published()["Y"], prior="none")
    items = pd.DataFrame(expected["items"]).set_index("item")
    np.testing.assert_allclose(fit.items.loc[items.index, items.columns], items, atol=1e-4)
    np.testing.assert_allclose(fit.groups.iloc[-1][["mean", "sd"]], [expected["mean"], expected["sd"]], atol=1e-5)
    assert fit.log_likelihood == pytest.approx(expected["loglik"], abs=1e-3)


@pytest.mark.parametrize("columns", ["^[xy]", "."], ids=["no common item", "a third in common"])
def test_different_forms_under_the_same_headers_are_refused(columns):
    renamed = {name: frame.filter(regex=columns).rename(columns=lambda c: c[1:]) for name, frame in forms().items()}
    assert [placement.status for placement in place(renamed)] == ["unstable_anchors"] * 2


def test_the_two_forms_link_from_files_and_unrelated_ones_do_not(empty, tmp_path):
    for year, (name, frame) in enumerate(forms().items(), 2025):
        unrelated = frame.filter(regex="^[xy]").rename(columns=lambda column: "q" + column[1:])
        for lesson, table, options in (
            ("kb", frame, ["--shared-ids"]),
            ("claimed", unrelated, ["--shared-ids"]),
            ("unclaimed", unrelated, []),
        ):
            table.astype(int).to_csv(path := tmp_path / f"{lesson}-{name}.csv")
            command = "run" if (name, lesson) == ("X", "unclaimed") else "load"
            output = empty.cli(command, path, "--lesson", lesson, "--year", year, *options)
    assert "load both with --shared-ids" in " ".join(output.split())

    links = empty.frame("select * from links where year = 2026").set_index(["lesson_id", "method"])
    for method in ANCHOR_METHODS:
        expected = reference("kb36")["linking_2pl"][method]
        row = links.loc["kb", method]
        assert [row["slope"], row["intercept"]] == pytest.approx([expected["A"], expected["B"]], abs=0.002)
        assert (row["n_anchors"], row["is_applied"]) == (12, method == "stocking_lord")
    assert links.drop("kb")["status"].tolist() in (
        ["unstable_anchors", "nothing_shared"],
        ["nothing_shared", "unstable_anchors"],
    )
    for view in ("linked_item_parameters", "linked_person_scores", "link_trends", "score_conversions"):
        assert empty.column(f"select distinct lesson_id from {view}") == ["kb"]
