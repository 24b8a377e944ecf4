"""An exam office's month, from the first build to an erasure."""

import stat

import pandas as pd
import pytest
import yaml

from support.files import KEY, option_table, write_key
from support.marks import SIX
from thetamart.demo.cohort import simulate_cohort

SETTINGS = {
    "hold_publication": True,
    "reporting": {"lowest": 300, "highest": 700, "cuts": {"pass": 450, "merit": 580}, "lowest_level": "fail"},
    "reader_role": "dashboards",
    "identity_role": "registrar",
}
LEAVER = "leaver-4711"
RESULTS = """select student_id, theta, theta_se, score, level, percentile from person_scores
             join candidate_results using (person_key) join thetamart_identity.student_ids using (person_key)"""
MEASUREMENTS = """select student_id || subject as student_id, measurement, aggregate from student_measurements
                  join student_ranks using (person_key) join thetamart_identity.student_ids using (person_key)"""


def by_student(warehouse, query=RESULTS):
    return warehouse.frame(query).set_index("student_id").sort_index()


def tables_holding(warehouse, *texts):
    tables = warehouse.column(
        "select schemaname || '.' || tablename from pg_tables where schemaname ~ '^(raw|thetamart)'"
    )
    with warehouse.connect() as connection:
        query = "select from {} as t where t::text ~ %s limit 1"
        return {table for table in tables if connection.execute(query.format(table), ["|".join(texts)]).rowcount}


def test_build_hold_approve_correct_freeze_and_erase(empty, tmp_path):
    for role in ("dashboards", "registrar"):
        empty.execute(f"drop role if exists {role}; create role {role} login password 'secret'")
    (tmp_path / "settings.yml").write_text(yaml.safe_dump(SETTINGS))

    def office(*arguments, login=empty, **options):
        return login.cli(*arguments, env={"THETAMART_SETTINGS": tmp_path / "settings.yml"}, cwd=tmp_path, **options)

    everyone = option_table(401).rename({"0007": LEAVER, "0008": "=1+1"})
    answers = everyone.assign(school=["north", "south"] * 200 + ["north"], name=everyone.index + "'s name")
    marks = simulate_cohort(1001, SIX)[0].astype({"student_id": str}).replace({"student_id": {"7": LEAVER}})
    answers.head(400).to_csv(tmp_path / "exam.csv")
    marks.query("student_id != '1000'").to_csv(tmp_path / "cohort.csv", index=False)
    run_exam = "run", "exam.csv", "--groups", "school,name", "--key", write_key(tmp_path / "key.csv", q03="A")

    office("load", "cohort.csv")
    assert "Run 1 passed every check, and is held" in office(*run_exam)
    assert empty.value("select count(*) from candidate_results_history") == 0
    office("publish", "--by", "Chief examiner", "--reason", "approved")
    assert empty.value("select published_by from runs") == "Chief examiner (as thetamart)"
    first = by_student(empty)
    assert len(first) == 400
    assert empty.column("select suggested_key from item_flags where flag = 'key_error'") == [KEY["q03"]]

    write_key(tmp_path / "key.csv")
    office(*run_exam)
    assert by_student(empty).equals(first)
    difference = office("diff", "--out", "changes.csv")
    office("publish", 2)
    second = by_student(empty)
    changes = pd.read_csv(tmp_path / "changes.csv", dtype={"student_id": str}).replace("'=1+1", "=1+1")
    moved = second.index[first["level"] != second["level"]]
    assert sorted(changes.query("old_level != new_level")["student_id"]) == sorted(moved)
    assert "The key of q03 in exam: A -> C" in difference
    assert f"Level fail -> pass: {((first['level'] == 'fail') & (second['level'] == 'pass')).sum()}" in difference
    assert len(moved) > 10
    assert LEAVER not in difference
    office("publish", 1)
    assert by_student(empty).equals(first)
    office("publish", 2)

    office("freeze", "--reason", "results sent")
    assert "other parameters than those that are frozen" in office("publish", 1, ok=False)
    measured = by_student(empty, MEASUREMENTS)
    answers.loc["0001", "q01"] = "B" if answers.at["0001", "q01"] == "A" else "A"
    answers.to_csv(tmp_path / "exam.csv")
    marks.to_csv(tmp_path / "cohort.csv", index=False)
    office("load", "cohort.csv", "--replace")
    office(*run_exam, "--replace", "--set", "abilities=wle", "--set", "prior=none")
    assert "lesson exam: 1 changed, 1 added, 0 removed" in office("diff")
    office("publish")
    third = by_student(empty)
    assert third.drop(["0400", "0001"]).equals(second.drop("0001"))
    assert third.at["0001", "score"] != second.at["0001", "score"]
    assert by_student(empty, MEASUREMENTS).loc[measured.index].equals(measured)
    assert empty.frame("select n_persons, n_after_freeze, is_frozen from fits").to_numpy().tolist() == [[400, 1, True]]
    assert empty.value("select n_students from cohorts where is_frozen") == 1001

    reader, registrar = (empty.with_login(user=role, password="secret") for role in ("dashboards", "registrar"))
    assert "may not see real student ids" in office("export", "results.xlsx", login=reader, ok=False)
    assert "Connect as the role that builds" in office("diff", login=reader, ok=False)
    office("export", "results.xlsx", login=registrar)
    exported = pd.read_excel(tmp_path / "results.xlsx", sheet_name=None, dtype={"student_id": str})
    assert exported["Results"].set_index("student_id")["score"].to_dict() == pytest.approx(third["score"].to_dict())
    assert len(exported["Ranks"]) == 1001
    assert stat.S_IMODE((tmp_path / "results.xlsx").stat().st_mode) == 0o600

    key = str(empty.value("select person_key from thetamart_identity.student_ids where student_id = %s", LEAVER))
    parameters = empty.published(["item_parameters_history", "mark_conversions_history"])
    assert "Add --yes" in office("erase", LEAVER, ok=False)
    assert len(tables_holding(empty, LEAVER, key)) > 15
    assert LEAVER not in office("erase", LEAVER, "--yes")
    assert tables_holding(empty, LEAVER, key) == set()
    assert empty.published(parameters) == parameters
    assert by_student(empty).equals(third.drop(LEAVER))
    assert empty.value("select count(*) from raw.responses") == 400 * len(KEY)
    office("build")
    office("publish")
    assert tables_holding(empty, LEAVER, key) == set()
    assert by_student(empty).drop(columns="percentile").equals(third.drop(LEAVER).drop(columns="percentile"))
    assert set(empty.column("select action from release_log")) == {"hold", "publish", "freeze", "erasure"}

    write_key(tmp_path / "key.csv", q05="D")
    assert "frozen, and these questions were added, removed or rekeyed since: q05" in office(*run_exam, ok=False)
    assert "did not pass every check" in office("publish", 5, ok=False)
