"""Who may read the BI views, and who may map pseudonyms back to students."""

from thetamart.errors import Refusal
from thetamart.settings import Settings
from thetamart.warehouse.session import Session, quoted


def check_roles(session: Session, settings: Settings) -> None:
    for role in [*(settings.reader_role or []), *(settings.identity_role or [])]:
        if not session.value("select 1 from pg_roles where rolname = $1", role):
            raise Refusal(f"The role {role} does not exist. Have it created, or correct the setting that names it.")
    target = session.target
    for role in set(settings.reader_role or []) - set(settings.identity_role or []):
        for schema in (target.store_schema, target.work_schema):
            if session.value("select has_schema_privilege($1, $2, 'usage')", role, schema):
                raise Refusal(
                    f"The reader role {role} can already enter {schema}, which holds student ids. "
                    "Revoke that, or choose a role with no other rights."
                )


def grant_view(session: Session, schema: str, view: str, settings: Settings) -> None:
    """As in dbt, an unset role leaves the view's grants alone, and a list, even an empty one, replaces them."""
    roles = settings.identity_role if schema == session.target.identity_schema else settings.reader_role
    relation = quoted(schema, view)
    holders = session.column(
        """select distinct coalesce(rolname, 'public')
           from pg_class, aclexplode(relacl) as acl left join pg_roles on pg_roles.oid = acl.grantee
           where pg_class.oid = $1::regclass and acl.grantee != relowner""",
        relation,
    )
    wanted = {*(roles or []), *(settings.identity_role or [])}
    for role in set(holders) - wanted if roles is not None else ():
        session.execute(f"revoke all on {relation} from {quoted(role)}")
    for role in wanted - set(holders):
        session.execute(f"grant select on {relation} to {quoted(role)}")
    for role in wanted:
        if not session.value("select has_schema_privilege($1, $2, 'usage')", role, schema):
            session.execute(f"grant usage on schema {quoted(schema)} to {quoted(role)}")
