from thetamart.steps.review import review
from thetamart.steps.step import Dbt, StepSession
from thetamart.warehouse.marts import Marts


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    dbt.ref("thetamart__calibrate")
    marts = Marts(
        answers=dbt.ref("mart_thetamart__answers"),
        groups=dbt.ref("mart_thetamart__groups"),
        lessons=dbt.ref("mart_thetamart__lessons"),
        questions=dbt.ref("mart_thetamart__questions"),
        sheets=dbt.ref("mart_thetamart__sheets"),
    )
    return review(session, marts)
