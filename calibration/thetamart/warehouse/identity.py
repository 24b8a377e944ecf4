"""What commands that read only the views look up first: a run, and the way to real student ids."""

from typing import Any

from thetamart.errors import Refusal, some_of
from thetamart.warehouse.session import Session, quoted


def published_in_views(session: Session, run_id: int | None) -> Any:
    """The row of runs_history. The session must have the BI views on its search path."""
    runs = session.rows("select * from runs_history order by run_id desc") if session.exists("cohorts_history") else []
    if not runs:
        raise Refusal(
            f"This version has published no results in the schema {session.target.schema}. Build first, "
            "name your project's results schema in THETAMART_SCHEMA, or add --demo for the demo's."
        )
    run = next((run for run in runs if (run.is_current if run_id is None else run.run_id == run_id)), None)
    if run is None:
        raise Refusal(f"Run {run_id} was not published. The published runs are {some_of(r.run_id for r in runs)}.")
    return run


def student_ids(session: Session) -> str:
    """The view from pseudonyms to real ids, if this role may read it."""
    schema = session.target.identity_schema
    view = quoted(schema, "student_ids")
    is_allowed = session.value("select has_schema_privilege($1, 'usage')", schema)
    if not (is_allowed and session.value("select has_table_privilege($1, 'select')", view)):
        raise Refusal(
            f"The role {session.value('select current_user')} may not see real student ids. Connect as a role "
            "that the setting identity_role names."
        )
    return view


def person_key_of(session: Session, student_id: str) -> object:
    key = session.value(f"select person_key from {student_ids(session)} where student_id = $1", student_id)
    if key is None:
        raise Refusal("No student with results has this id. Ids are text, so leading zeros and letter case count.")
    return key
