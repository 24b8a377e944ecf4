"""Measures how often the review finds planted faults, and how far the 2PL lies from outside references.

Usage: PYTHONPATH=tests python benchmarks/accuracy.py
"""

from collections import Counter

import pandas as pd

import thetamart
from irt.test_references import CASES
from support.data import outside, outside_responses
from support.planted import PLANTED, planted_lesson

N_LESSONS = 200

found = Counter()
for seed in range(1000, 1000 + N_LESSONS):
    options, key, groups, _ = planted_lesson(seed)
    flags = thetamart.review_items(options, key=key, groups=groups).flags
    found.update(zip(flags["item"], flags["flag"], strict=True))
for item, flag in PLANTED.items():
    print(f"{flag} on {item}: found in {found[item, flag] / N_LESSONS:.1%}")
print(
    f"flags per sound question: {sum(n for (item, _), n in found.items() if item not in PLANTED) / 25 / N_LESSONS:.2%}"
)

responses, key = outside_responses("sat12"), pd.read_csv(outside("sat12") / "key.csv", index_col="item")["key"]
queues = (
    thetamart.review_items(responses.sample(frac=1, replace=True, random_state=n), key=key).flags
    for n in range(1000, 1200)
)
alone = [
    queue.query("flag == 'key_error'")[["item", "suggested_key"]].to_numpy().tolist() == [["item32", "3"]]
    for queue in queues
]
print(f"SAT12 resamples whose only key error is item 32, option 3: {sum(alone)} of {len(alone)}")

gaps = {}
for name, case in CASES.items():
    responses, expected = case()
    fit = thetamart.fit(responses, prior="none")
    items = pd.DataFrame(expected["items"]).set_index("item")
    gaps[name] = {
        "a and d": (fit.items[["a", "d"]] - items[["a", "d"]]).abs().max(axis=None),
        "log-likelihood": abs(fit.log_likelihood - expected["loglik"]),
        "relative error of errors": max((fit.items[f"{p}_se"] / items[f"se_{p}"] - 1).abs().max() for p in "abd"),
    }
print(pd.DataFrame(gaps).max(axis=1))
