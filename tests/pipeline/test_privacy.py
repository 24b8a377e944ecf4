"""Student ids and secrets stay in the private schemas."""

import json
import zipfile

import psycopg
import pytest

from support.faults import CONFLICT, ONE_STUDENT_FEWER
from support.mocks import webhook
from thetamart.runtime import alerts

STUDENT, PASSWORD = "planted-student-4711", "planted-password-0815"


def login(warehouse, role, password="secret"):
    warehouse.execute(f"drop role if exists {role}; create role {role} login password '{password}'")
    return warehouse.with_login(user=role, password=password)


def readable(warehouse):
    """Every relation that this login can really select from."""
    names = set()
    with warehouse.connect() as connection:
        query = """select relnamespace::regnamespace || '.' || relname from pg_class
                   where relkind in ('r', 'v') and relnamespace::regnamespace::text ~ '^(raw|thetamart)'"""
        for (name,) in connection.execute(query).fetchall():
            try:
                connection.execute(f"select from {name} limit 1")
            except psycopg.errors.InsufficientPrivilege:
                continue
            names.add(name)
    return names


def test_roles_get_their_views_and_nothing_else_despite_generous_defaults(built):
    reader, registrar, successor = (login(built, role) for role in ("dashboards", "registrar", "successor"))
    built.execute(
        """drop schema thetamart, thetamart_work, thetamart_store, thetamart_identity cascade;
           alter default privileges grant usage on schemas to dashboards;
           alter default privileges grant select on tables to dashboards"""
    )
    built.dbt("build", reader_role="dashboards", identity_role="registrar")
    views = set(built.column("select 'thetamart.' || viewname from pg_views where schemaname = 'thetamart'"))
    assert "thetamart.item_parameters_history" in views
    assert readable(reader) == views
    assert readable(registrar) == views | {"thetamart_identity.student_ids"}
    joined = "select count(*) from person_scores join thetamart_identity.student_ids using (person_key)"
    assert registrar.value(joined) == reader.value("select count(*) from person_scores")

    built.dbt("build", reader_role="successor")
    assert (readable(reader), readable(successor)) == (set(), views)
    assert "can already enter" in built.dbt("build", reader_role="thetamart", ok=False)


def test_pseudonyms_are_stable_across_exams_and_runs(built):
    key_of = "select person_key from thetamart_identity.student_ids where student_id = '035000350'"
    key = built.value(key_of)
    built.execute(
        "update raw.requests set student_id = '035000350' where request_id = 5000500; truncate raw.student_groups"
    )
    built.dbt("build", "--full-refresh")
    assert built.value(key_of) == key
    exams = built.column("select distinct exam_id from person_scores where person_key = %s order by 1", key)
    assert exams == ["math-1403", "math-1404"]


def test_small_groups_are_withheld_and_cannot_be_worked_out(built):
    built.execute(
        """insert into raw.student_groups
           select student_id, 'school', case when n <= 3 then 'tiny' when n <= 40 then 'next' else 'large' end
           from (select student_id, row_number() over (order by student_id) as n
                 from raw.requests where exam_id = 'math-1403' and is_active) as students;
           insert into raw.student_groups select distinct student_id, 'name', student_id from raw.requests"""
    )
    built.dbt("build")
    groups = built.frame("select * from group_scores where (exam_id, lesson_id) = ('math-1403', 'math-physics')")
    shown, withheld = groups[~groups["is_withheld"]], groups[groups["is_withheld"]]
    assert sorted(shown["value"]) == ["female", "large", "male"]
    assert sorted(withheld["attribute"]) == ["name", "school"]
    assert withheld[["value", "n_persons", "mean_theta", "sd_theta"]].isna().all(axis=None)
    women = built.value(
        """select avg(theta) from person_scores join thetamart_identity.student_ids using (person_key)
           join raw.student_groups using (student_id)
           where (exam_id, lesson_id, value) = ('math-1403', 'math-physics', 'female')"""
    )
    assert shown.set_index("value").loc["female", "mean_theta"] == pytest.approx(women)


def test_a_users_view_survives_failed_builds_and_a_changed_definition(built):
    built.execute("create view public.mine as select content_id, a from item_parameters")
    built.execute(CONFLICT)
    built.dbt("build", "--full-refresh", ok=False)
    assert built.value("select count(*) from mine") == 108
    built.execute("update raw.requests set is_active = false where request_id = 5000040")
    built.execute("update thetamart_store.definitions set definition_hash = 'of an older version'")
    assert "CREATE VIEW" in built.dbt("build")
    assert built.value("select count(*) from mine") == 108


def test_a_planted_student_id_and_password_leak_nowhere(built, tmp_path):
    built = built.recording()
    builder = login(built, "builder", PASSWORD)
    built.execute(
        f"""alter role builder superuser;
            update raw.requests set student_id = '{STUDENT}' where request_id = 5000040;
            insert into raw.student_groups values ('{STUDENT}', 'login', '{STUDENT}');
            create view raw.careless as select request_id, exam_id, student_id::bigint from raw.requests;
            {ONE_STUDENT_FEWER}"""
    )
    with webhook() as (port, hooks):
        environment = {alerts.VARIABLE: f"json://127.0.0.1:{port}/{PASSWORD}"}
        texts = [builder.cli("build", "--debug", env=environment)]
        texts.append(builder.dbt("docs", "generate", env=environment))
        texts.append(builder.dbt("build", env=environment, input_tables={"requests": "careless"}, ok=False,
                                 ignored_inputs=["requests.is_active"]))  # fmt: skip
        assert "Cannot read the input requests" in texts[-1]
        built.execute(CONFLICT)
        texts.append(builder.dbt("--debug", "build", "--store-failures", env=environment, ok=False))
        texts.append(builder.cli("report", "--out", tmp_path / "report"))
        with zipfile.ZipFile(tmp_path / "report" / "questions.xlsx") as workbook:
            workbook.extractall(tmp_path / "unzipped")
        texts.append(builder.cli("data-docs", "--out", tmp_path / "docs"))
    assert len(hooks) == 2

    views = built.column("select viewname from pg_views where schemaname = 'thetamart'")
    files = [path for folder in (built.folder, tmp_path) for path in folder.rglob("*") if path.is_file()]
    assert {"dbt.log", "manifest.json", "catalog.json", "index.html"} <= {path.name for path in files}
    everything = json.dumps([texts, hooks, built.published(views)]).encode() + b"".join(p.read_bytes() for p in files)
    secret = built.value("select encode(inner_key, 'hex') from thetamart_store.pseudonym_secret")
    assert [planted for planted in (STUDENT, PASSWORD, secret) if planted.encode() in everything] == []
    assert STUDENT in built.column("select student_id from thetamart_identity.student_ids")
