"""Times whole commands on synthetic data, in a private database that is thrown away afterwards.

Usage: python benchmarks/build_speed.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

PROGRAM = Path(sys.executable).parent / "thetamart"


def write_file(path, n_persons, n_items):
    rng = np.random.default_rng(n_persons)
    logit = rng.lognormal(0.1, 0.3, n_items) * (rng.normal(size=(n_persons, 1)) - rng.normal(size=n_items))
    scores = pd.DataFrame(rng.logistic(size=logit.shape) < logit, dtype="int8")
    scores.add_prefix("q").rename_axis("id").to_csv(path)
    return path


def main(folder):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("THETAMART")}
    environment["THETAMART_HOME"] = str(folder)
    print("| command | input | seconds |\n|---|---|---|")
    for arguments, description in (
        (["--help"], ""),
        (["run", write_file(folder / "first.csv", 600, 30)], "600 x 30, creating the database"),
        (["run", write_file(folder / "second.csv", 2_000, 30)], "2,000 x 30"),
        (["build"], "nothing changed"),
        (["run", write_file(folder / "large.csv", 100_000, 100)], "100,000 x 100"),
        (["demo"], "4.3 million rows: generate, build with review and study, report"),
        (["report", "--demo", "--out", folder / "report"], "the demo"),
    ):
        start = time.perf_counter()
        subprocess.run([PROGRAM, *arguments], env=environment, check=True, stdout=subprocess.DEVNULL)
        print(f"| `thetamart {arguments[0]}` | {description} | {time.perf_counter() - start:.1f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
