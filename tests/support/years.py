"""Synthetic years of one lesson, with known cohorts, questions and anchors."""

import numpy as np
import pandas as pd

import thetamart
from thetamart.irt.matrix import as_scores
from thetamart.linking.forms import Form
from thetamart.linking.outcomes import trend
from thetamart.linking.placing import place_on_base
from thetamart.options import FitOptions, LinkOptions


def answer(truth, theta, rng):
    logit = truth["a"].to_numpy() * (np.asarray(theta)[:, None] - truth["b"].to_numpy())
    return pd.DataFrame((rng.logistic(size=logit.shape) < logit).astype(float), columns=truth.index)


def simulate_years(seed, means, easing=0.0, n_persons=1500, n_items=40, n_anchors=12, drift=0.0, wobble=0.0):
    """Each year repeats questions that were new the year before. Returns responses and true parameters by year.

    Each year's new questions are `easing` easier than the last year's. The first anchor drifts by `drift`, and
    every anchor by a normal error with the SD `wobble`.
    """
    rng, responses, truths = np.random.default_rng(seed), {}, {}
    for year, mean in enumerate(means):
        n_new = n_items - n_anchors * (year > 0)
        truth = pd.DataFrame(
            {"a": rng.lognormal(0.15, 0.25, n_new), "b": rng.normal(mean * 0.5 - easing * year, 0.8, n_new)},
            index=[f"y{year}q{number:02d}" for number in range(n_new)],
        )
        if year:
            anchors = truths[f"y{year - 1}"].iloc[:n_anchors].copy()
            anchors["b"] += rng.normal(0, wobble, n_anchors) + drift * (np.arange(n_anchors) == 0)
            truth = pd.concat([truth, anchors])
        truths[f"y{year}"], responses[f"y{year}"] = truth, answer(truth, rng.normal(mean, 1, n_persons), rng)
    return responses, truths


class Cohorts:
    """Frames of responses, as linking reads them. People with one index value are one person."""

    def __init__(self, responses, **options):
        self.frames, self.options = responses, FitOptions(**options)

    def count_shared(self, exam, other):
        return len(self.frames[exam].index.intersection(self.frames[other].index))

    def responses(self, exam, also_in=None):
        frame = self.frames[exam]
        return as_scores(frame[frame.index.isin(self.frames[also_in or exam].index)], self.options.has_part_marks)

    def form(self, exam):
        fit = thetamart.fit(self.frames[exam], **dict(self.options))
        return Form(exam, fit.items, fit.thresholds, fit.ability_sd, fit.n_persons)


def place(responses, method="stocking_lord", declared=None, **options):
    cohorts = Cohorts(responses, **options)
    return place_on_base(list(map(cohorts.form, responses)), declared or {}, cohorts, method, LinkOptions())


def last_trend(placements):
    return trend(placements[-1], placements[0].linked)
