"""Coverage, drift detection and refusals of linking, on synthetic years with known truth.

Usage: PYTHONPATH=tests python benchmarks/link_accuracy.py [REPLICATES]
"""

import sys

import numpy as np

from support.years import last_trend, place, simulate_years

TRENDS = {
    "cohort 0.5 stronger": {"means": [0, 0.5]},
    "new questions 0.5 easier": {"means": [0, 0], "easing": 0.5},
    "five years, cohort 0.5 stronger": {"means": np.linspace(0, 0.5, 5)},
    "five years, new questions 0.5 easier": {"means": [0] * 5, "easing": 0.125},
    "cohort 0.5 stronger, anchors wobble by 0.1": {"means": [0, 0.5], "wobble": 0.1},
    "cohort 0.5 stronger, 400 people, 8 anchors": {"means": [0, 0.5], "n_persons": 400, "n_anchors": 8},
}


def main(replicates):
    print("| truth | linked | cohort: bias | SE | coverage | difficulty change: bias | coverage | lost an anchor |")
    print("|---|---|---|---|---|---|---|---|")
    for name, design in TRENDS.items():
        rows = []
        for seed in range(replicates):
            responses, truths = simulate_years(1000 + seed, **design)
            placements = place(responses)
            if placements[-1].linked:
                found, (first, *_, last) = last_trend(placements), truths.values()
                row = [found["mean_theta_se"]]
                for part, truth in (("mean_theta", design["means"][-1]), ("b_change", last.b.mean() - first.b.mean())):
                    row += [found[part] - truth, found[f"{part}_low"] < truth < found[f"{part}_high"]]
                rows.append([*row, np.mean([(b.anchors["status"] != "kept").any() for b in placements[-1].path])])
        se, bias, covered, b_bias, b_covered, lost = np.mean(rows, axis=0)
        print(
            f"| {name} | {len(rows) / replicates:.1%} | {bias:+.3f} | {se:.3f} | {covered:.1%} | {b_bias:+.3f} "
            f"| {b_covered:.1%} | {lost:.1%} |",
            flush=True,
        )

    caught = [
        place(simulate_years(seed, [0, 0.5], drift=(-1) ** seed)[0])[1].path[0].anchors.at["y0q00", "status"]
        for seed in range(replicates)
    ]
    print(f"\nA drift of 1.0 is set aside in {caught.count('drifted') / replicates:.1%}.")
    for n_persons in (100, 1500):
        unrelated = [simulate_years(s, [0, 0], n_persons=n_persons, n_items=20, n_anchors=0) for s in range(replicates)]
        renamed = [{name: frame.set_axis(range(20), axis=1) for name, frame in years.items()} for years, _ in unrelated]
        n_linked = sum(place(years)[1].status == "linked" for years in renamed)
        print(f"Unrelated forms with equal ids, {n_persons:,} people: {n_linked} of {replicates} are linked.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
