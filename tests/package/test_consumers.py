"""Other teams' dbt projects build ours as a package, from real installs outside the checkout."""

import json
import shutil
import site
import subprocess
import sys
import venv
from dataclasses import replace

import numpy as np
import pytest

from support.data import CHECKOUT
from support.files import scored_table
from support.warehouse import finish, start
from thetamart.demo.database import write_tables
from thetamart.demo.generate import generate
from thetamart.demo.plan import SMALL_TRACKS


def run(*command, cwd=None):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True, text=True).stdout


class Install:
    """thetamart in a virtual environment of its own. Other libraries are borrowed from this one."""

    def __init__(self, folder, kind):
        self.repository = folder / "thetamart"
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT).splitlines():
            if (CHECKOUT / name).exists():
                (self.repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(CHECKOUT / name, self.repository / name, follow_symlinks=False)
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for command in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "Snapshot")):
            run("git", *command, cwd=self.repository)

        self.bin = folder / "venv" / "bin"
        venv.create(folder / "venv", symlinks=True)
        (packages,) = folder.glob("venv/lib/*/site-packages")
        (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
        url = self.repository.as_uri()
        if kind == "wheel":
            run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=self.repository)
            shutil.rmtree(self.repository)
        source = next(folder.glob("*.whl")) if kind == "wheel" else f"git+{url}"
        run(
            self.bin / "python",
            "-m",
            "pip",
            "install",
            "--no-deps",
            "--no-build-isolation",
            "--ignore-installed",
            source,
        )
        assert run(self.bin / "python", "-c", "import thetamart; print(thetamart.__file__)").startswith(str(folder))
        self.init_options = [] if kind == "wheel" else ["--git", url, "--revision", "main"]

    def dbt(self, warehouse, project, *arguments):
        command = (self.bin / "python", "-c", "from dbt.cli.main import cli; cli()", *arguments)
        return finish(start(*command, env=warehouse.environment(), cwd=project))

    def set_up_example(self, name, warehouse, folder):
        """Returns the project, and a login that can only read the sources and create schemas."""
        project = shutil.copytree(CHECKOUT / "examples" / name, folder / name)
        warehouse.execute((project / "setup.sql").read_text())
        schema = {"university": '"Registry"', "moodle": "moodle"}[name]
        warehouse.execute(
            f"""drop role if exists analyst; create role analyst login password 'secret';
                revoke all on database exams from public; grant connect, create on database exams to analyst;
                grant usage on schema {schema} to analyst; grant select on all tables in schema {schema} to analyst"""
        )
        analyst = replace(warehouse.with_login(user="analyst", password="secret"), folder=folder)
        analyst.cli("init", project, *self.init_options, program=self.bin / "thetamart")
        self.dbt(analyst, project, "deps")
        return project, analyst


@pytest.fixture(scope="module")
def install(request, tmp_path_factory):
    return Install(tmp_path_factory.mktemp(request.param), request.param)


def installed(kind):
    return pytest.mark.parametrize("install", [kind], indirect=True)


@installed("git")
def test_the_university_example_builds(install, empty, tmp_path):
    project, analyst = install.set_up_example("university", empty, tmp_path)
    install.dbt(analyst, project, "--warn-error", "build", "--target", "prod")
    items = empty.frame(
        """select a, b, true_slope, true_difficulty from analytics_thetamart.item_parameters
           join "Registry".task on task_no::text = content_id"""
    )
    assert len(items) == 60
    assert np.corrcoef(items["b"], items["true_difficulty"])[0, 1] > 0.95
    assert empty.column("select distinct inactive_request_rows from analytics_thetamart.join_audit") == [5 * 15]
    assert empty.value("select count(*) from reporting.hardest_tasks") == 4

    manifest = json.loads((tmp_path / "target" / "manifest.json").read_text())
    upstream, frontier = set(), ["exposure.thetamart.thetamart__dashboard"]
    while frontier:
        upstream.add(node := frontier.pop())
        frontier += set(manifest["parent_map"][node]) - upstream
    assert {"source.university.registry.outcome", "model.thetamart.thetamart__gate"} <= upstream


@installed("wheel")
def test_the_moodle_example_builds(install, empty, tmp_path):
    project, analyst = install.set_up_example("moodle", empty, tmp_path)
    install.dbt(analyst, project, "build")
    items = empty.frame("select content_id, n, n_correct, a from dev_thetamart.item_parameters").set_index("content_id")
    assert items["n"].to_dict() == {str(number): 300 for number in range(102, 114)} | {"114": 150, "115": 150}
    assert (items["a"] > 0.5).all()
    first_finished = """select count(*) from moodle.mdl_quiz_attempts as a
        join moodle.mdl_question_attempts as q on questionusageid = uniqueid
        join moodle.mdl_question_attempt_steps as s on questionattemptid = q.id
        where questionid = 108 and s.state = 'gradedright' and userid != 999 and attempt = 1 + (userid <= 20)::int"""
    assert items.loc["108", "n_correct"] == empty.value(first_finished)


@installed("wheel")
def test_thetamart_run_works_from_the_install(install, empty, tmp_path):
    scored_table(200).to_csv(tmp_path / "june.csv")
    replace(empty, folder=tmp_path).cli("run", "june.csv", program=install.bin / "thetamart")
    assert empty.value("select count(a) from item_parameters") == 12
    replace(empty, folder=tmp_path).cli("report", program=install.bin / "thetamart")
    assert "q12" in (tmp_path / "report" / "report.html").read_text()


@pytest.fixture
def minimal(empty, tmp_path):
    """A bare project after thetamart init."""
    project = tmp_path / "team"
    project.mkdir()
    (project / "dbt_project.yml").write_text("# Our project.\nname: team\nprofile: moodle\n")
    shutil.copy(CHECKOUT / "examples" / "moodle" / "profiles.yml", project)
    warehouse = replace(empty, folder=tmp_path)
    warehouse.cli("init", project)
    warehouse.dbt("deps", cwd=project)
    return warehouse, project


def test_init_writes_mapping_models_that_build_once_filled_in(minimal):
    warehouse, project = minimal
    tables = generate(SMALL_TRACKS)
    write_tables(warehouse.target, tables)
    for name in ("exams", "lessons", "questions", "requests", "responses"):
        (project / "models" / "thetamart" / f"thetamart_{name}.sql").write_text(f"select * from raw.{name}")
    assert "unchanged" in warehouse.cli("init", project)
    assert (project / "dbt_project.yml").read_text().startswith("# Our project.\n")
    assert (project / "packages.yml").read_text().count("thetamart_package") == 1

    # Grants and hooks meant for the team's own models must not open ours.
    with (project / "dbt_project.yml").open("a") as file:
        file.write("models:\n  +grants: {select: [public]}\n  +post-hook: grant select on {{ this }} to public\n")
    warehouse.dbt("build", cwd=project)
    assert warehouse.value("select count(a) from dev_thetamart.item_parameters") == 108
    opened = """select distinct table_schema from information_schema.table_privileges
                where grantee = 'PUBLIC' and table_schema ~ '^dev'"""
    assert warehouse.column(opened) == ["dev"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "thetamart_package/dbt_project.yml",
            'version: "',
            'version: "9',
            "Install the same version of both",
        ),
        (
            "dbt_project.yml",
            "vars:",
            "models:\n  +materialized: table\nvars:",
            "overrides the materialization",
        ),
    ],
)
def test_a_mismatched_version_or_an_override_is_refused(minimal, file, old, new, message):
    warehouse, project = minimal
    (project / file).write_text((project / file).read_text().replace("\n" + old, "\n" + new, 1))
    assert message in warehouse.dbt("build", cwd=project, ok=False)


def test_source_freshness_is_checked_once_a_column_is_named(built):
    built.execute("alter table raw.requests add loaded_at timestamptz default now() - interval '3 days'")
    assert "Nothing to do" in built.dbt("source", "freshness")
    assert "PASS freshness" in built.dbt("source", "freshness", loaded_at_column="loaded_at")
    strict = {"error_after": {"count": 1, "period": "day"}}
    assert "ERROR STALE" in built.dbt("source", "freshness", loaded_at_column="loaded_at", freshness=strict, ok=False)
