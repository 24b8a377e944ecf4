from thetamart.steps.gate import gate
from thetamart.steps.step import Dbt, StepSession


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    dbt.ref("assert_thetamart__bad_marks")
    dbt.ref("assert_thetamart__broken_grain")
    dbt.ref("assert_thetamart__broken_keys")
    dbt.ref("assert_thetamart__conflicting_copies")
    dbt.ref("assert_thetamart__contested_content")
    dbt.ref("assert_thetamart__lesson_cycles")
    dbt.ref("assert_thetamart__orphans")
    dbt.ref("assert_thetamart__repeat_sittings")
    dbt.ref("assert_thetamart__unanswered_questions")
    dbt.ref("assert_thetamart__unbalanced_audit")
    dbt.ref("assert_thetamart__undeclared_absences")
    dbt.ref("assert_thetamart__unscorable_responses")
    marts = {
        "answers": dbt.ref("mart_thetamart__answers"),
        "join_audit": dbt.ref("mart_thetamart__join_audit"),
        "lessons": dbt.ref("mart_thetamart__lessons"),
        "marks": dbt.ref("mart_thetamart__marks"),
        "persons": dbt.ref("mart_thetamart__persons"),
        "questions": dbt.ref("mart_thetamart__questions"),
        "responses": dbt.ref("mart_thetamart__responses"),
        "sheets": dbt.ref("mart_thetamart__sheets"),
        "subjects": dbt.ref("mart_thetamart__subjects"),
    }
    return gate(session, marts)
