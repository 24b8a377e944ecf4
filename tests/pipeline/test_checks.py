"""Faults in the inputs stop the build before any fit, are located, and leave published results alone."""

import json

import pytest

from support.faults import CONFLICT

CONTESTED = """insert into raw.questions (question_id, exam_id, lesson_id, content_id)
               values (1, 'math-1404', 'math-physics', 'math-1404-chemistry-01')"""
UNANSWERED = """delete from raw.responses using raw.questions
                where responses.question_id = questions.question_id and content_id = 'math-1405-physics-07'"""


def stopped_build(warehouse, *arguments, **options):
    before = warehouse.published()
    output = warehouse.dbt("build", *arguments, ok=False, **options)
    assert warehouse.published() == before
    assert warehouse.value("select count(*) from thetamart_store.fits") == 9
    return output


def failed_checks(warehouse):
    return set(warehouse.column("select check_name from quality_checks where not passed"))


@pytest.mark.parametrize(
    ("fault", "check", "content_id", "n_rows"),
    [
        (CONFLICT, "conflicting_copies", "math-1403-physics-01", 2),
        (CONTESTED, "contested_content", "math-1404-chemistry-01", 2),
        (UNANSWERED, "unanswered_questions", "math-1405-physics-07", 1),
    ],
    ids=["conflict", "contested", "unanswered"],
)
def test_an_assertion_stops_the_build_and_keeps_the_offending_rows(built, fault, check, content_id, n_rows):
    built = built.recording()
    built.execute(fault)
    output = stopped_build(built, absent_means="omitted")
    assert built.statuses()[f"thetamart__no_{check}"] == "fail"
    assert built.statuses()["thetamart__calibrate"] == "skipped"
    assert failed_checks(built) == {check}
    assert built.column(f"select content_id from thetamart_work.assert_thetamart__{check}") == [content_id] * n_rows
    assert f"Exam {content_id[:9]}, lesson math-" in output
    assert f"Look in thetamart_work.assert_thetamart__{check}" in output


def test_a_failure_repeats_until_it_is_corrected_even_if_its_rows_are_deleted(built):
    built.execute(CONFLICT)
    stopped_build(built)
    built.execute("delete from thetamart_work.assert_thetamart__conflicting_copies")
    assert "These checks failed: conflicting_copies" in stopped_build(built, "--select", "thetamart__gate+")
    assert "copies of one answer disagree" in stopped_build(built)
    built.execute("delete from raw.responses where ctid = (select max(ctid) from raw.responses)")
    built.dbt("build")
    assert built.column("select run_id from runs_history order by 1") == [1, 4]


def test_broken_inputs_are_all_named_at_once_and_no_row_vanishes_or_multiplies(built):
    built.execute(
        """insert into raw.exams select * from raw.exams where exam_id = 'math-1403';
           insert into raw.lessons select * from raw.lessons where lesson_id = 'math-physics/topic';
           insert into raw.questions select * from raw.questions where question_id = 100001;
           insert into raw.requests values (5000030, 'math-1404', 'other', true), (7, 'math-1404', null, true);
           insert into raw.lessons values ('egg', 'egg', 'hen', true), ('hen', 'hen', 'egg', true);
           insert into raw.responses values
               (1, 100001, 'wrong'), (null, 100001, 'wrong'), (5000031, 2, 'wrong'), (5000032, null, 'wrong');
           update raw.responses set answer_status = 'Skipped' where request_id = 5000033 and question_id = 100001;
           delete from raw.responses where request_id = 5000800 and answer_status = 'omitted'"""
    )
    stopped_build(built)
    problems = set(built.column("select problem from quality_checks where not passed"))
    assert problems >= {
        "exams.exam_id is duplicated",
        "lessons.lesson_id is duplicated",
        "questions.question_id is duplicated",
        "requests.request_id is duplicated",
        "requests.student_id is empty",
        "the lesson is its own ancestor",
        "responses.request_id is not in requests",
        "responses.question_id is not a question of the exam that was sat",
        "answer_status is an unknown code: map it in status_codes",
        "response rows are absent, and absent_means is not set",
    }
    assert "unbalanced_audit" not in failed_checks(built)
    audited = built.value("select sum(raw_rows) from thetamart_work.mart_thetamart__join_audit")
    assert audited == built.value("select count(*) from raw.responses")


def test_settings_settle_orphans_codes_absent_rows_and_a_changed_key(built):
    before = built.published(["item_parameters"], without=["run_id"])
    built.execute(
        """insert into raw.responses values (1, 100001, 'wrong'), (5000031, 2, 'wrong');
           update raw.responses set answer_status = '1' where answer_status = 'correct';
           delete from raw.responses where answer_status = 'omitted'"""
    )
    settings = {"allow_orphans": True, "status_codes": {1: "correct"}, "absent_means": "omitted"}
    built.dbt("build", **settings)
    assert built.published(["item_parameters"], without=["run_id"]) == before
    assert built.column("select orphan_rows from join_audit where exam_id is null or exam_id = 'math-1403'") == [1, 1]

    built.execute("update raw.questions set answer_key = '1|2|3|4' where content_id = 'math-1405-physics-07'")
    assert "set score_by to key or status" in stopped_build(built, **settings)
    built.dbt("build", **settings, score_by="key")
    history = built.column(
        "select n_correct from item_parameters_history where content_id = 'math-1405-physics-07' order by run_id"
    )
    assert history[0] == history[1] < history[2]


def test_the_gate_stops_what_the_assertions_missed_and_stores_its_verdicts(built):
    built.execute("update raw.exams set attendance = 1 where exam_id = 'math-1403'")
    built.dbt("build", "--exclude", "thetamart__gate+")
    built.execute(
        """set search_path = thetamart_work;
           update mart_thetamart__sheets set preferences = preferences || preferences[1], n_rows = n_rows + 1
           where (exam_key, lesson_key, person_number) = (1, 1, 50);
           update mart_thetamart__answers set status = 'odd' where exam_key = 1 and status = 'omitted';
           update mart_thetamart__questions set n_responses = 0 where (exam_key, item_key) = (1, 1);
           update mart_thetamart__lessons set n_kept = 0 where (exam_key, lesson_key) = (1, 2);
           update mart_thetamart__persons set n_attempted = 0 where (exam_key, person_number) = (1, 50)"""
    )
    output = stopped_build(built, "--select", "thetamart__gate+")
    assert failed_checks(built) == {
        "sheets.unique_person_and_content",
        "responses.allowed_status",
        "questions.coverage",
        "lessons.observed_responses",
        "persons.observed_responses",
    }
    assert (
        "Exam math-1403, lesson math-chemistry: not true that a person has one row per content item (1 row)" in output
    )
    assert built.value("select count(*) from quality_checks where run_id = 2 and kind = 'expectation' and passed") == 6


def test_empty_inputs_fail_the_gate(built):
    built.execute("truncate raw.exams, raw.questions, raw.requests, raw.responses, raw.lesson_scores")
    stopped_build(built)
    assert failed_checks(built) == {"questions.not_empty", "responses.not_empty"}


def test_a_teams_own_suite_gates_unchanged_exams_too(built, tmp_path):
    expectation = {
        "type": "expect_column_values_to_be_between",
        "kwargs": {"column": "n_kept", "min_value": 316},
    }
    suite = {"name": "ours", "meta": {"mart": "lessons"}, "expectations": [expectation]}
    (tmp_path / "ours.json").write_text(json.dumps(suite))
    stopped_build(built, expectations_dir=str(tmp_path))
    failed = built.column("select exam_id || ' ' || lesson_id from quality_checks where not passed order by 1")
    assert failed == ["math-1405 math-chemistry", "math-1405 math-physics"]

    built.cli("data-docs", "--out", tmp_path / "docs")
    pages = [path.read_text() for path in (tmp_path / "docs" / "validations" / "ours").rglob("*.html")]
    assert sorted("2 rows" in page for page in pages) == [False, False, True]


def test_an_optional_input_that_disappears_must_be_acknowledged(built):
    built.execute("drop table raw.lesson_scores; alter table raw.questions rename is_deleted to deleted")
    assert "ignored_inputs to [questions.is_deleted, lesson_scores]" in stopped_build(built)
    built.dbt("build", ignored_inputs=["questions.is_deleted", "lesson_scores"], absent_means="not_presented")
    assert built.value("select sum(invalid_score_rows + deleted_question_rows) from join_audit") == 0


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [((), {"priors": "none"}, "Did you mean prior?"), (("--empty",), {}, "does not run under --empty")],
)
def test_a_bad_invocation_is_refused_before_any_work(built, arguments, settings, message):
    assert message in stopped_build(built, *arguments, **settings)
    assert built.value("select count(*) from thetamart_store.runs") == 1
