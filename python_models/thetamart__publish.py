from thetamart.steps.publish import publish
from thetamart.steps.step import Dbt, StepSession


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    dbt.ref("thetamart__grade")
    dbt.ref("thetamart__review")
    dbt.ref("thetamart__scale")
    dbt.ref("thetamart__study")
    dbt.ref("assert_thetamart__incomplete_results")
    return publish(session)
