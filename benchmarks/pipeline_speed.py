"""The demo study from raw tables to published means: thetamart beside a pandas script that fits with PyPI mirt.

Both use all cores and one private server, and each run starts from nothing but the raw tables.
Usage: python benchmarks/pipeline_speed.py
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from private_warehouse import private_warehouse

from thetamart.demo.database import write_tables
from thetamart.demo.generate import generate
from thetamart.demo.plan import SETTINGS, TRACKS

ROUNDS = 3


def main(warehouse):
    write_tables(warehouse.target, generate(TRACKS))
    warehouse.execute("vacuum")
    sizes = {"study_sample_sizes": SETTINGS["study_sample_sizes"]}
    rounds, warehouse.seconds_between_samples = [], None  # sampling memory would take CPU from one side only
    for number in range(ROUNDS + 1):
        warehouse.drop_results()
        seconds, steps = warehouse.build(**sizes)
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, Path(__file__).with_name("pandas_study.py")], env=warehouse.environment, check=True
        )
        theirs = time.perf_counter() - start
        print(
            f"{'round' if number else 'first parse'}: thetamart {seconds:.1f} s, script {theirs:.1f} s, steps {steps}"
        )
        rounds += [(seconds, theirs, steps["review"], steps["link"])] * (number > 0)
    ours, theirs, review, link = map(statistics.median, zip(*rounds, strict=True))
    gap = warehouse.value(
        """select max(greatest(abs(ours.mean_a - theirs.mean_a), abs(ours.mean_b - theirs.mean_b)))
           from thetamart.study_lesson_means as ours join script.lesson_means as theirs using (exam_id, lesson_id)"""
    )
    print(f"\n{os.cpu_count()} cores. The script: {theirs:.1f} s. Largest difference of a lesson's mean: {gap:.3f}")
    print(f"thetamart, all of dbt build: {ours:.1f} s, ratio {theirs / ours:.2f}")
    print(f"without review ({review:.1f} s) and linking ({link:.1f} s): ratio {theirs / (ours - review - link):.2f}")
    print(f"the report: {warehouse.command('report', '--out', warehouse.folder / 'report'):.1f} s")


if __name__ == "__main__":
    with private_warehouse() as private:
        main(private)
