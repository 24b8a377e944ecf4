"""Times the 3PL, the GPCM and item fit beside PyPI mirt, on synthetic data, one thread each.

Usage: python benchmarks/model_speed.py [SEED]
"""

from fit_speed import peer_fit, simulate, timed  # isort: skip  # first, because it sets the number of threads

import statistics
import sys

import mirt
import numpy as np

import thetamart
from thetamart.review.item_fit import mean_squares
from thetamart.review.s_x2 import s_x2

PEER_OPTIONS = {"n_quadpts": 61, "accelerate": "squarem", "compute_standard_errors": True}


def three_parameters(rng, n_persons, n_items):
    scores = np.where(rng.random((n_persons, n_items)) < 0.2, 1, simulate(rng, n_persons, n_items, 0, 1)).astype(int)
    return lambda: thetamart.fit(scores, "3pl"), lambda: mirt.fit_mirt(scores, model="3PL", **PEER_OPTIONS)


def part_marks(rng, n_persons, n_items):
    thresholds = np.sort(rng.normal(size=(n_items, 3)))
    steps = rng.lognormal(0, 0.3, (n_items, 1)) * (rng.normal(size=(n_persons, 1, 1)) - thresholds)
    logits = np.concatenate([0 * steps[..., :1], steps], axis=2).cumsum(axis=2)
    scores = (logits + rng.gumbel(size=logits.shape)).argmax(axis=2)
    return lambda: thetamart.fit(scores, "gpcm", "none"), lambda: mirt.fit_mirt(scores, model="GPCM", **PEER_OPTIONS)


def fit_statistics(rng, n_persons, n_items):
    """S-X2, infit and outfit of a finished 2PL."""
    scores = simulate(rng, n_persons, n_items, 0, 1).astype(int)
    fit, peer = thetamart.fit(scores), peer_fit(scores)

    def ours():
        model, lined_up = fit.item_model, fit.lined_up(scores)
        return s_x2(lined_up, model) | mean_squares(lined_up, model)

    return ours, lambda: mirt.itemfit(peer, scores, ["S_X2", "infit", "outfit"])


def main(seed):
    rng = np.random.default_rng(seed)
    print("| work | persons x items | thetamart | mirt | ratio |\n|---|---|---|---|---|")
    for name, prepare in (("3PL", three_parameters), ("GPCM, 4 scores", part_marks), ("item fit", fit_statistics)):
        for work in prepare(rng, 500, 8):
            work()
        for n_persons, n_items, repeats in ((2_000, 30, 5), (20_000, 40, 3)):
            times = [[timed(work)[0] for work in prepare(rng, n_persons, n_items)] for _ in range(repeats)]
            ours, theirs = map(statistics.median, zip(*times, strict=True))
            cells = f"{ours * 1000:,.1f} ms | {theirs * 1000:,.1f} ms | {theirs / ours:.1f}"
            print(f"| {name} | {n_persons:,} x {n_items} | {cells} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2027)
