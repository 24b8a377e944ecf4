"""Finds and locks a team's input tables, and reads each as if it had our columns and types.

Presence is read from pg_catalog. Unlike information_schema, it shows what the role may not read, so a
missing privilege is an error and never looks like an absent column.
"""

from dataclasses import dataclass

from thetamart.errors import Refusal
from thetamart.inputs import INPUTS, MARK_INPUTS
from thetamart.settings import Settings
from thetamart.warehouse.runs import published_run_id
from thetamart.warehouse.session import Session, quoted

_CASTS = {
    "text": """nullif({}::text collate "C", '')""",
    "boolean": "nullif({}::text, '')::boolean",
    "integer": "{}::numeric::integer",
    "float8": "nullif({}::float8, 'NaN')",
}


@dataclass(frozen=True)
class Source:
    name: str
    relation: str | None  # None for an optional input that is absent
    columns: dict[str, str]  # from our name to theirs, for the columns that are present

    @property
    def query(self) -> str:
        values = ", ".join(
            f"{_CASTS[kind].format(quoted(self.columns[name]) if name in self.columns else 'null')} as {name}"
            for name, kind in INPUTS[self.name].columns.items()
        )
        return f"(select {values} {f'from {self.relation}' if self.relation else 'where false'})"


def locate(session: Session, declared: dict[str, str], settings: Settings) -> dict[str, str]:
    """The relation of each input that is present."""
    declared = {name: relation for name, relation in declared.items() if name not in settings.ignored_inputs}
    relations = {name: declared[name] for name in INPUTS if name in declared and session.exists(declared[name])}
    has_only_marks = "marks" in relations and relations.keys() <= set(MARK_INPUTS)
    for name in (name for name in INPUTS if name in declared and name not in relations):
        is_named = name in settings.input_tables or name in settings.input_models
        if is_named or not (INPUTS[name].may_be_absent or has_only_marks):
            raise Refusal(
                f"The input {name} is not at {declared[name]}. Load data with thetamart load, or say where it "
                "is with the settings source_schema, input_tables or input_models. A model that maps an "
                "input must be a view or a table."
            )
    # Without marks, a table named subjects is none of ours.
    return {name: relation for name, relation in relations.items() if name != "subjects" or "marks" in relations}


def lock_statement(session: Session, relations: dict[str, str]) -> str:
    """Must run before the snapshot: a table truncated and reloaded after it would look empty.

    PostgreSQL cannot LOCK a materialized view, a foreign table, or a table granted by column. The query
    that takes the snapshot locks those.
    """
    lockable = session.column(
        """select relation from unnest($1::text[]) as relation join pg_class on oid = relation::regclass
           where relkind in ('r', 'p', 'v') and has_table_privilege(oid, 'select')""",
        list(relations.values()),
    )
    lock = f"lock table {', '.join(lockable)} in access share mode; " if lockable else ""
    return lock + " union all ".join(f"(select from {relation} limit 0)" for relation in relations.values())


def describe(session: Session, relations: dict[str, str], settings: Settings) -> dict[str, Source]:
    sources = {}
    for name, table in INPUTS.items():
        relation = relations.get(name)
        theirs = session.column(
            "select attname from pg_attribute where attrelid = $1::regclass and attnum > 0 and not attisdropped",
            relation,
        )
        by_lower_case = {column.lower(): column for column in theirs}
        columns = {
            column: by_lower_case[column]
            for column in table.columns
            if column in by_lower_case and f"{name}.{column}" not in settings.unread_inputs
        }
        if relation and (missing := [column for column in table.required if column not in columns]):
            raise Refusal(
                f"The input {name} at {relation} has no column {', '.join(missing)}. Add it, or map the table "
                "with a model of your own (the setting input_models)."
                + f" If it is no input, set ignored_inputs to [{name}]."
                * table.may_be_absent
            )
        sources[name] = Source(name, relation, columns)
    _require_nothing_lost(session, sources, settings)
    return sources


def provenance(sources: dict[str, Source]) -> dict[str, object]:
    return {
        name: {"relation": source.relation, "columns": list(source.columns)}
        for name, source in sources.items()
        if source.relation
    }


def _require_nothing_lost(session: Session, sources: dict[str, Source], settings: Settings) -> None:
    """An optional input that is being reloaded, or was renamed, must not switch its rule off unseen."""
    before = session.value("select inputs from runs where run_id = $1", published_run_id(session)) or {}
    lost = []
    for name, source in sources.items():
        columns = before.get(name, {}).get("columns", [])
        if columns and not source.relation:
            lost.append(name)
        else:
            lost += [f"{name}.{column}" for column in columns if column not in source.columns]
    if lost := [name for name in lost if name not in settings.unread_inputs]:
        raise Refusal(
            f"The published run read {', '.join(lost)}, which the inputs no longer have. Restore it, or go on "
            f"without it by setting ignored_inputs to [{', '.join(lost)}]."
        )
