from thetamart.steps.calibrate import calibrate
from thetamart.steps.step import Dbt, StepSession
from thetamart.warehouse.marts import AllMarts


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    dbt.ref("thetamart__gate")
    marts = AllMarts(
        groups=dbt.ref("mart_thetamart__groups"),
        join_audit=dbt.ref("mart_thetamart__join_audit"),
        answers=dbt.ref("mart_thetamart__answers"),
        lessons=dbt.ref("mart_thetamart__lessons"),
        persons=dbt.ref("mart_thetamart__persons"),
        questions=dbt.ref("mart_thetamart__questions"),
        sheets=dbt.ref("mart_thetamart__sheets"),
        sittings=dbt.ref("int_thetamart__sittings"),
    )
    return calibrate(session, marts)
