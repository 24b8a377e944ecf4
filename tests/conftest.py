import signal
import socket

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from support.warehouse import Warehouse  # noqa: E402
from thetamart.demo.database import write_tables  # noqa: E402
from thetamart.demo.generate import generate  # noqa: E402
from thetamart.demo.plan import SMALL_TRACKS  # noqa: E402
from thetamart.local.server import LocalServer  # noqa: E402

settings.register_profile("seeded", derandomize=True, max_examples=15, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the dbt processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A private PostgreSQL for each test process."""
    with LocalServer(tmp_path_factory.mktemp("server")).in_use() as parameters:
        admin = Warehouse(parameters, tmp_path_factory.mktemp("dbt"))
        admin.execute("alter system set fsync = off")
        admin.execute("select pg_reload_conf()")
        yield admin


def _recreate(server, template):
    """Always one name, so that dbt can reuse its parsed project from test to test."""
    server.execute("drop database if exists exams with (force)")
    server.execute(f"create database exams template {template}")
    return server.with_login(dbname="exams")


@pytest.fixture(scope="session")
def _built_template(server):
    warehouse = _recreate(server, "template0")
    write_tables(warehouse.target, generate(SMALL_TRACKS))
    warehouse.dbt("build")
    server.execute("create database built template exams")


@pytest.fixture
def empty(server):
    return _recreate(server, "template0")


@pytest.fixture
def built(server, _built_template):
    """The small synthetic demo, after one plain dbt build."""
    return _recreate(server, "built")


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
