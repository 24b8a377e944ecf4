"""Times linking beside PyPI mirt, on synthetic data, one thread each. Both start from the same frames.

Usage: PYTHONPATH=tests python benchmarks/link_speed.py
"""

from fit_speed import timed  # isort: skip  (it limits the threads before NumPy loads)

import statistics

import mirt
import numpy as np
import pandas as pd
from mirt.equating import link
from mirt.models.dichotomous import TwoParameterLogistic

import thetamart
from support.years import simulate_years
from thetamart.linking.constants import ANCHOR_METHODS


def peer_model(items):
    return TwoParameterLogistic(len(items)).set_parameters(
        discrimination=items["a"].to_numpy(), difficulty=items["b"].to_numpy()
    )


def contests(seed, n_persons, n_items, n_anchors):
    """For each kind of work: our way and the peer's, each giving the new group's mean on the base scale."""
    responses, _ = simulate_years(seed, [0, 0.4], n_persons=n_persons, n_items=n_items, n_anchors=n_anchors)
    old, new = (thetamart.fit(frame).items for frame in responses.values())
    in_old, in_new = list(range(n_anchors)), list(range(n_items - n_anchors, n_items))
    for method in ANCHOR_METHODS:
        yield (
            method,
            lambda m=method: thetamart.link(new, old, m).intercept,
            lambda m=method: (
                link(
                    peer_model(old),
                    peer_model(new),
                    in_old,
                    in_new,
                    m,
                    n_theta=161,
                    weights=np.ones(161),
                    compute_diagnostics=False,
                ).constants.B
            ),
        )
    coded = responses["y1"].to_numpy(int)
    yield (
        "fixed parameters",
        lambda: thetamart.fit_fixed(responses["y1"], old, prior="none").groups["mean"].iloc[0],
        lambda: np.ravel(
            mirt.fixed_item_calibration(
                coded, TwoParameterLogistic(n_items), in_new, peer_model(old.head(n_anchors)), n_quadpts=61
            ).latent_mean
        )[0],
    )
    stacked, groups = pd.concat(responses).fillna(-1).to_numpy(int), np.repeat([0, 1], n_persons)
    yield (
        "concurrent",
        lambda: thetamart.fit_concurrent(responses, prior="none").groups["mean"].iloc[1],
        lambda: mirt.fit_multigroup(stacked, groups, invariance="scalar", n_quadpts=61).latent_distributions[1].mean[0],
    )


def main():
    print(
        "| work | persons x items, anchors | thetamart | mirt | ratio | largest difference |\n|---|---|---|---|---|---|"
    )
    for size in ((2_000, 40, 12), (5_000, 100, 30)):
        rows = {}
        for seed in range(2):
            for name, ours, theirs in contests(seed, *size):
                for _ in range(20 if name in ANCHOR_METHODS else 1):
                    (our_time, our_mean), (their_time, their_mean) = timed(ours), timed(theirs)
                    rows.setdefault(name, []).append((our_time, their_time, abs(our_mean - their_mean)))
        for name, own in rows.items():
            our_time, their_time, _ = map(statistics.median, zip(*own, strict=True))
            print(
                "| {} | {:,} x {}, {} |".format(name, *size),
                f"{our_time * 1000:,.2f} ms | {their_time * 1000:,.2f} ms | {their_time / our_time:.1f} "
                f"| {max(row[2] for row in own):.4f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
