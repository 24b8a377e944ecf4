"""Writes loaded cohorts of marks into the input tables."""

import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.inputs import MARK_INPUTS
from thetamart.warehouse.frames import copy_frame
from thetamart.warehouse.session import Session


def write_cohorts(session: Session, tables: dict[str, pd.DataFrame], replace: bool) -> dict[str, str]:
    """Returns what happened to each cohort. A new table of subjects needs no --replace, like a new key."""
    cohorts = list(tables["marks"]["cohort"].unique())
    held = set(session.column("select distinct cohort from marks where cohort = any($1)", cohorts))
    differing = {}
    for name in MARK_INPUTS:
        session.execute(f"create table thetamart_new_{name} (like {name})")
        copy_frame(session, f"thetamart_new_{name}", tables[name])
        old, new = (f"select * from {table} where cohort = any($1)" for table in (name, f"thetamart_new_{name}"))
        query = f"select distinct cohort from (({old} except all {new}) union all ({new} except all {old})) as changes"
        differing[name] = set(session.column(query, list(held)))
    if differing["marks"] and not replace:
        raise Refusal(
            f"The cohort {some_of(sorted(differing['marks']))} is already loaded, with other marks. Nothing was "
            "changed. Use --replace to replace it, or --cohort to load this under another name."
        )
    if tables["subjects"].empty and differing["subjects"]:
        raise Refusal(
            f"The cohort {some_of(sorted(differing['subjects']))} was loaded with a table of subjects. Give it again "
            "with --subjects, or its maxima and required groups would be lost. Nothing was changed."
        )
    changed = (set(cohorts) - held).union(*differing.values())
    for name in MARK_INPUTS:
        session.execute(f"delete from {name} where cohort = any($1)", list(changed))
        session.execute(f"insert into {name} select * from thetamart_new_{name} where cohort = any($1)", list(changed))
        session.execute(f"drop table thetamart_new_{name}; analyze {name}")
    outcomes = {
        cohort: "Replaced" if cohort in differing["marks"] else "Updated the subjects of" for cohort in changed & held
    }
    return {c: outcomes.get(c, "Already loaded, so nothing changed" if c in held else "Loaded") for c in cohorts}
