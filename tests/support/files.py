"""Small synthetic files, and what a reader makes of them."""

import numpy as np
import pandas as pd

from support.data import simulate
from thetamart.readers.files import read
from thetamart.readers.loads import LoadOptions

KEY = dict(zip([f"q{number:02d}" for number in range(1, 13)], "ABCDABCDABCD", strict=True))


def scored_table(n_students=60, seed=0):
    scores = simulate(n_students, len(KEY), seed)[0].astype(int)
    return scores.set_axis(pd.Index([f"{number:04d}" for number in range(n_students)], name="id"))


def option_table(n_students=60, seed=0):
    """The same answers as `scored_table`, as chosen options."""
    scores, keys = scored_table(n_students, seed), np.array([ord(key) - ord("A") for key in KEY.values()])
    shift = np.random.default_rng(seed).integers(1, 4, scores.shape) * (1 - scores.to_numpy())
    return pd.DataFrame(np.array(list("ABCD"))[(keys + shift) % 4], scores.index, scores.columns)


def write_key(path, **changes):
    pd.Series(KEY | changes, name="key").rename_axis("item").to_csv(path)
    return path


def load(path, **options):
    return read(path, LoadOptions(**{"exam": "e"} | options))


def contents(path, **options):
    """Students by questions: each status, or the option where SQL will score it."""
    tables = {name: frame.astype(object) for name, frame in load(path, **options).tables.items()}
    rows = tables["responses"].merge(tables["requests"]).merge(tables["questions"])
    rows["value"] = rows["answer_status"].fillna(rows["chosen_option"])
    rows["content_id"] = rows["content_id"].str.lower()
    return rows.pivot(index="student_id", columns="content_id", values="value").fillna("").to_dict("index")
