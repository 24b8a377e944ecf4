"""Times the scaling of 40 subjects beside raschpy, on synthetic marks, each in a process of its own.

Usage: python benchmarks/marks_speed.py    (raschpy needs minutes, and over 10 GB)
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from thetamart import scale_marks
from thetamart.demo.cohort import simulate_cohort


def ours(marks):
    """Both passes with standard errors, the conversions, the fit statistics and the ranks."""
    scaling = scale_marks(marks)
    return scaling.subjects, scaling.students


def peers(wide):
    """Its set-up and one fit, without standard errors."""
    from raschpy import PCM

    PCM(wide, max_score_vector=[100] * wide.shape[1]).calibrate()


def measure(work, n_students):
    rng = np.random.default_rng(0)
    subjects = {f"s{number}": (rng.normal(0, 0.7), rng.lognormal(0, 0.7)) for number in range(40)}
    marks = simulate_cohort(n_students, subjects)[0]
    given = marks if work is ours else marks.pivot(index="student_id", columns="subject", values="mark")
    start = time.perf_counter()
    work(given)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


if __name__ == "__main__":
    print("| tool | students | seconds | peak GB |\n|---|---|---|---|")
    for work, n_students in ((ours, 25_000), (ours, 100_000), (ours, 400_000), (peers, 100_000)):
        with ProcessPoolExecutor(1) as pool:
            seconds, memory = pool.submit(measure, work, n_students).result()
        print(
            f"| {'thetamart' if work is ours else 'raschpy'} | {n_students:,} | {seconds:.1f} | {memory:.2f} |",
            flush=True,
        )
