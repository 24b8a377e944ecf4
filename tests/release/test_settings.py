"""The calibration population, resits, quarantine, and erasure from a team's own warehouse."""

import numpy as np
import pytest

import thetamart
from support.faults import CONFLICT

VIEWS = ("fits", "item_parameters", "person_scores", "item_flags", "study_lesson_means", "linked_person_scores")
STUDY = {"study_sample_sizes": 100, "study_replicates": 2}


def test_only_the_population_is_calibrated_and_everyone_is_scored(built):
    built.dbt("build", calibration_population={"attribute": "gender", "values": "female"}, **STUDY)
    raw = built.frame(
        """select distinct student_id, value, content_id, (answer_status = 'correct')::int as score
           from raw.responses join raw.requests using (request_id) join raw.questions using (question_id)
           join raw.student_groups using (student_id)
           where requests.is_active and content_id like 'math-1403-physics-%'"""
    ).pivot(index=["student_id", "value"], columns="content_id", values="score")
    where = "where (exam_id, lesson_id) = ('math-1403', 'math-physics')"
    persons = built.frame(f"select * from person_scores join thetamart_identity.student_ids using (person_key) {where}")
    responses = raw.loc[persons["student_id"]]
    is_female = responses.index.get_level_values("value") == "female"
    assert (persons["calibration_role"] == np.where(is_female, "calibrated", "outside_population")).all()
    np.testing.assert_allclose(
        persons["theta"], thetamart.fit(responses[is_female]).score(responses)["theta"], atol=1e-9
    )
    fit = built.frame(f"select * from fits {where}").iloc[0]
    assert (fit["n_persons"], fit["n_outside_population"]) == (is_female.sum(), (~is_female).sum())
    assert "female" in fit["population"]
    assert built.value(f"select distinct pool_size from study_requests {where}") == is_female.sum()
    misspelt = {"attribute": "gender", "values": "Male", "exclude": True}
    assert "no student has gender = Male" in built.dbt("build", calibration_population=misspelt, ok=False)


def test_a_resit_stops_the_build_until_one_sitting_is_chosen(built):
    taken = built.published(["item_parameters", "person_scores"], without=["run_id"])
    n_rows = built.value("select sum(inactive_request_rows) from join_audit")
    built.execute(
        """alter table raw.requests add started_at text;
           update raw.requests set is_active = true,
               started_at = case when is_active then '2026-06-30T09:00:00+03:30' else '2026-06-30 07:00Z' end"""
    )
    assert "set repeat_sittings to first or last" in built.dbt("build", ok=False)
    built.dbt("build", repeat_sittings="first")
    assert built.published(taken, without=["run_id"]) == taken
    assert built.value("select sum(repeat_sitting_rows) from join_audit") == n_rows

    built.execute(
        CONFLICT.replace("5000040", "5000001")
        + "; update raw.requests set started_at = '30/06/2026' where request_id = 5000002"
    )
    output = built.dbt("build", repeat_sittings="last", ok=False)
    assert "copies of one answer disagree within a sitting" in output
    assert "started_at is missing" in output
    assert sorted(built.column("select request_id from thetamart_work.assert_thetamart__repeat_sittings")) == [
        "5000001",
        "5000002",
    ]


def test_a_quarantined_exam_keeps_its_last_results_while_the_others_build(built):
    def rows(exam_id):
        every = built.published(VIEWS, without=["run_id", "is_quarantined"])
        return {view: [row for row in own if f'"exam_id": "{exam_id}"' in row] for view, own in every.items()}

    built.dbt("build", **STUDY)
    before, other = rows("math-1403"), rows("math-1404")
    built.execute(f"{CONFLICT}; update raw.requests set is_active = false where request_id = 5000500")
    built.execute(
        "insert into raw.lessons values ('unused', 'unused'); insert into raw.exams values ('new', 'Mathematics', 1406)"
    )
    quarantine = {"math-1403": "scanner fault", "new": "not ready"}
    built.dbt("build", quarantine=quarantine, **STUDY)
    assert rows("math-1403") == before
    assert rows("math-1404")["fits"] != other["fits"]
    assert built.column("select distinct exam_id from person_scores where is_quarantined") == ["math-1403"]

    built.dbt("build", quarantine=quarantine, prior="none", reporting={"cuts": {"pass": 500}}, **STUDY)
    assert rows("math-1403")["item_parameters"] == before["item_parameters"]
    assert built.column("select distinct exam_id from cut_scores where accuracy is null") == ["math-1403"]
    assert built.column("select distinct year from study_requests order by 1") == [1404, 1405]
    assert built.column("select results_run_id from quarantined_exams order by exam_id") == [2, None]

    # The first value lies in the quarantined exam alone, and is known. The second is misspelt.
    built.execute(
        """update raw.student_groups set value = 'other'
           where student_id = (select student_id from raw.requests where request_id = 5000040)"""
    )
    rule = {"attribute": "gender", "values": ["other", "Male"], "exclude": True}
    output = built.dbt("build", quarantine=quarantine, calibration_population=rule, ok=False)
    assert "no student has gender = Male." in output


def test_erasure_names_the_teams_own_sources_and_leaves_them_alone(built):
    student = built.value("select student_id from raw.requests where request_id = 5000040")
    output = built.cli("erase", student, "--yes")
    assert "raw.requests, raw.responses, raw.student_groups" in output
    assert built.value("select count(*) from raw.requests where student_id = %s", student) == 1
    assert built.column("select distinct n_erased from fits where exam_id = 'math-1403'") == [1]
    assert "holds no student with this id" in built.cli("erase", student, "--yes", ok=False)

    linked = {"linked": True, "lessons": ["math-mathematics"], "step": 0.5}
    built.dbt("build", reporting=[linked, {}])
    assert built.value("select count(*) from thetamart_identity.student_ids where student_id = %s", student) == 1
    assert built.value("select count(*) from candidate_results") == built.value("select sum(n_persons) from fits")
    gap = """select max(abs(score - 500 - 100 * theta)) from candidate_results
             join linked_person_scores using (exam_id, lesson_id, person_key)"""
    assert built.value(gap) == pytest.approx(0.25, abs=0.01)
    assert "lesson math-chemistry is not" in built.dbt("build", reporting={"linked": True}, ok=False)
