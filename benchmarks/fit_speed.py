"""Times a 2PL fit with standard errors beside PyPI mirt, on synthetic data, one thread each.

Usage: python benchmarks/fit_speed.py [SEED]
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import statistics
import sys
import time

import mirt
import numpy as np

import thetamart

# persons, items, share of cells missing at random, booklets, repeats
CASES = [
    (2_000, 30, 0.0, 1, 21),
    (20_000, 40, 0.0, 1, 7),
    (200_000, 60, 0.0, 1, 3),
    (10_000, 120, 0.0, 8, 3),
    (10_000, 40, 0.2, 1, 3),
]


def simulate(rng, n_persons, n_items, missing, booklets):
    slope, difficulty = rng.lognormal(0.1, 0.3, n_items), rng.normal(size=n_items)
    logit = slope * (rng.normal(size=(n_persons, 1)) - difficulty)
    scores = (rng.logistic(size=logit.shape) < logit).astype(float)
    scores[rng.random(scores.shape) < missing] = np.nan
    # Each booklet holds two neighbouring clusters of items.
    distance = (np.arange(n_items) % booklets - np.arange(n_persons)[:, None]) % booklets
    scores[distance > 1] = np.nan
    return scores


def peer_fit(coded):
    return mirt.fit_mirt(coded, model="2PL", n_quadpts=61, accelerate="squarem", compute_standard_errors=True)


def timed(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def main(seed):
    rng = np.random.default_rng(seed)
    warm_up = simulate(rng, 500, 10, 0, 1)
    thetamart.fit(warm_up), peer_fit(warm_up.astype(int))
    print("| persons x items | design | thetamart | mirt | ratio | largest slope difference |")
    print("|---|---|---|---|---|---|")
    for n_persons, n_items, missing, booklets, repeats in CASES:
        ours, theirs, gaps = [], [], []
        for _ in range(repeats):
            scores = simulate(rng, n_persons, n_items, missing, booklets)
            seconds, fit = timed(thetamart.fit, scores, prior="none")
            ours.append(seconds)
            seconds, peer = timed(peer_fit, np.nan_to_num(scores, nan=-1).astype(int))
            theirs.append(seconds)
            gaps.append(np.abs(fit.items["a"] - peer.model.parameters["discrimination"]).max())
        design = f"{booklets} booklets" if booklets > 1 else f"{missing:.0%} missing"
        our_time, their_time = statistics.median(ours), statistics.median(theirs)
        print(
            f"| {n_persons:,} x {n_items} | {design} | {our_time * 1000:,.1f} ms | {their_time * 1000:,.0f} ms "
            f"| {their_time / our_time:.0f} | {max(gaps):.4f} |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2027)
