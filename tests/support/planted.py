"""Synthetic lessons of 2,000 people and 30 questions, with four planted faults."""

import numpy as np
import pandas as pd

PLANTED = {"q01": "key_error", "q02": "local_dependence", "q03": "local_dependence", "q04": "dif", "q05": "misfit"}


def planted_lesson(seed, n_persons=2000, is_sound=False):
    """Chosen options, their key and the students' groups, whose mean abilities are 0.5 SD apart."""
    rng = np.random.default_rng(seed)
    names = [f"q{number:02d}" for number in range(1, 31)]
    is_focal = np.arange(n_persons) % 2 == 1
    theta = rng.normal(size=(n_persons, 1)) - 0.5 * is_focal[:, None] + 0.25
    a, b = rng.lognormal(0.15, 0.25, 30), rng.normal(0, 0.9, 30)
    a[4], b[4] = 3.0, rng.uniform(0.5, 1.2)
    logit = a * (theta - b)
    if not is_sound:
        logit[:, 3] -= is_focal * 2 / 2.35  # 2 on the delta scale
    right = rng.logistic(size=logit.shape) < logit
    key = rng.integers(4, size=30)
    if not is_sound:
        right[:, 4] |= rng.random(n_persons) < 0.3
        right[:, 2] = np.where(rng.random(n_persons) < 0.5, right[:, 1], right[:, 2])
    options = np.array(list("ABCD"))[np.where(right, key, (key + rng.integers(1, 4, right.shape)) % 4)]
    true_key = "ABCD"[key[0]]
    key[0] = (key[0] + (not is_sound)) % 4
    groups = pd.Series(np.where(is_focal, "focal", "reference"), name="group")
    return (
        pd.DataFrame(options, columns=names),
        dict(zip(names, np.array(list("ABCD"))[key], strict=True)),
        groups,
        true_key,
    )
