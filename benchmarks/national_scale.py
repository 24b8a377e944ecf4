"""Builds at national scale on synthetic data, on a server with PostgreSQL's default settings.

It needs about 15 GB of disk. Usage: python benchmarks/national_scale.py [many] [large]
"""

import sys

from build_speed import write_file
from private_warehouse import private_warehouse

from thetamart.demo.database import write_tables
from thetamart.demo.generate import generate
from thetamart.demo.plan import TRACKS

VIEWS = ("join_audit", "fits", "item_parameters", "person_scores", "item_flags", "item_statistics", "links")
CHANGES = {
    "a corrected answer": "update raw.responses set answer_status = 'omitted', chosen_option = null "
    "where request_id = 5000100",
    "deleted rows": "update raw.requests set is_active = false where request_id = 5003000; "
    "delete from raw.responses where request_id = 5003000",
    "a changed key": "update raw.questions set answer_key = '1|2' "
    "where exam_id = 'science-1404' and content_id = 'science-1404-physics-03'",
}


def add_exams(warehouse, seed, only="true"):
    """The demo's exams once more, from another seed, as tracks of their own."""
    tables = generate(TRACKS, seed)
    for table in tables.values():
        for name in {"exam_id", "track", "student_id"} & set(table):
            table[name] = f"{seed}-" + table[name]
        for name in {"request_id", "question_id"} & set(table):
            table[name] += seed * 10_000_000
    names = [name for name in tables if name not in ("lessons", "true_parameters")]
    write_tables(warehouse.target, {f"new_{name}": tables[name] for name in names})
    chosen = f"select request_id from raw.new_requests where {only}"
    conditions = dict.fromkeys(names, only) | dict.fromkeys(["responses", "lesson_scores"], f"request_id in ({chosen})")
    conditions["student_groups"] = f"student_id in (select student_id from raw.new_requests where {only})"
    for name in names:
        warehouse.execute(f"insert into raw.{name} select * from raw.new_{name} where {conditions[name]}")
    warehouse.execute("vacuum analyze")


def digests(warehouse):
    row = "md5((to_jsonb(v) - 'run_id' - 'fitted_in_run_id' - 'person_key')::text)"
    return [warehouse.value(f"select md5(string_agg({row}, '' order by {row})) from thetamart.{v} as v") for v in VIEWS]


def report(warehouse, name, **settings):
    seconds, steps = warehouse.build(score_by="key", **settings)
    n_rows = warehouse.value("select sum(raw_rows) from thetamart.join_audit")
    print(f"| {name} | {n_rows:,} | {seconds:.1f} | {warehouse.peak_gb:.2f} | {steps} |", flush=True)


def many_exams(warehouse):
    write_tables(warehouse.target, generate(TRACKS))
    warehouse.execute("vacuum analyze")
    warehouse.build(score_by="key")  # so that no timing includes dbt's first parse
    warehouse.drop_results()
    report(warehouse, "9 exams, full")
    for seed in range(1, 10):
        add_exams(warehouse, seed)
    warehouse.drop_results()
    report(warehouse, "90 exams, full")
    report(warehouse, "nothing changed")
    add_exams(warehouse, 10, "exam_id = '10-humanities-1403'")
    report(warehouse, "one exam added")
    for name, change in CHANGES.items():
        warehouse.execute(change)
        report(warehouse, name)
    decision = [{"exam_id": "math-1404", "content_id": "math-1404-physics-02", "exclude": True, "reason": "leaked"}]
    report(warehouse, "a changed setting", question_decisions=decision)
    incremental = digests(warehouse)
    warehouse.drop_results()
    report(warehouse, "91 exams, full", question_decisions=decision)
    assert digests(warehouse) == incremental
    print("The incremental builds gave exactly the tables of the full one.")


def large_exam(warehouse):
    for n_persons in (1_000, 50_000, 500_000):
        warehouse.execute("drop schema if exists raw cascade")
        warehouse.drop_results()
        seconds = warehouse.command("load", write_file(warehouse.folder / "large.csv", n_persons, 100))
        print(f"| load {n_persons:,} x 100 | | {seconds:.1f} | {warehouse.peak_gb:.2f} | |")
        report(warehouse, f"build {n_persons:,} x 100")


if __name__ == "__main__":
    print("| build | raw rows | seconds | Python, peak GB | steps |\n|---|---|---|---|---|")
    for name, benchmark in {"many": many_exams, "large": large_exam}.items():
        if name in (sys.argv[1:] or [name]):
            with private_warehouse(default_settings=True) as private:
                benchmark(private)
