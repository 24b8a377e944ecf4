from thetamart.steps.scale import scale
from thetamart.steps.step import Dbt, StepSession
from thetamart.warehouse.scalings import MarkMarts


def model(dbt: Dbt, session: StepSession) -> str:
    dbt.config(materialized="thetamart_step")
    dbt.ref("thetamart__gate")
    marts = MarkMarts(
        marks=dbt.ref("mart_thetamart__marks"),
        read_marks=dbt.ref("int_thetamart__read_marks"),
        subjects=dbt.ref("mart_thetamart__subjects"),
    )
    return scale(session, marts)
