from thetamart.steps.extract import extract
from thetamart.steps.step import Dbt, StepSession


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    return extract(session, inputs=dbt.ref("thetamart__inputs"))
