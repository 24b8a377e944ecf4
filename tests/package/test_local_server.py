"""The private server, through the real command line."""

import shlex
import stat

import psycopg
import pytest

from support.warehouse import BIN, clean_environment, finish, start
from thetamart import Refusal
from thetamart.local import binaries
from thetamart.local.server import LocalServer


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / ("a long name with spaces, it's " + "x" * 120)
    yield folder
    if folder.exists():
        LocalServer(folder).stop()


def cli(home, *arguments, ok=True, **variables):
    return finish(start(BIN / "thetamart", *arguments, env=clean_environment(THETAMART_HOME=home, **variables)), ok)


def test_commands_start_and_stop_the_server_and_loosen_nothing(home):
    modes = [stat.S_IMODE(folder.stat().st_mode) for folder in home.parents]
    cli(home, "sql", "create table public.kept as select 'ایران' as word")
    assert not LocalServer(home).is_running()
    assert cli(home, "sql", "select word, current_setting('listen_addresses') as tcp from kept") == "word,tcp\nایران,\n"
    assert "no published results" in cli(home, "sql", "select * from item_parameters", ok=False)
    assert [stat.S_IMODE(folder.stat().st_mode) for folder in home.parents] == modes
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_the_server_outlives_a_command_while_another_needs_it(home):
    home.mkdir()
    with LocalServer(home).in_use() as parameters:
        cli(home, "sql", "select 1")
        psycopg.connect(**parameters).close()
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(**parameters | {"password": "wrong"})
    assert not LocalServer(home).is_running()


def test_db_start_keeps_it_running_for_a_bi_tool(home, free_port):
    cli(home, "db", "start", "--port", free_port)
    cli(home, "sql", "select 1")
    url = cli(home, "db", "url").strip()
    assert f"@localhost:{free_port}/" in url
    psycopg.connect(url).close()
    cli(home, "db", "stop")
    assert not LocalServer(home).is_running()


def test_a_bad_dsn_is_refused_without_echoing_it(home):
    assert "hunter2" not in cli(home, "sql", "select 1", ok=False, THETAMART_DSN="postgres//user:hunter2@host")


def test_postgresql_is_installed_where_the_machine_has_none(home, monkeypatch):
    monkeypatch.setattr(binaries, "USUAL_PLACES", ())
    monkeypatch.setattr(binaries.shutil, "which", lambda program: None)
    monkeypatch.delenv("THETAMART_PG_BIN", raising=False)
    monkeypatch.delenv("THETAMART_PG_VERSION", raising=False)
    home.mkdir()
    with LocalServer(home).in_use() as parameters, psycopg.connect(**parameters) as connection:
        assert connection.info.server_version // 10_000 == binaries.DOWNLOADED_VERSION
    assert (home / "postgres" / "data").stat().st_uid != 0


def test_data_opens_with_its_own_version_after_an_upgrade_or_the_message_says_what_to_do(home, monkeypatch, tmp_path):
    cli(home, "sql", "create table public.kept as select 7 as n", THETAMART_PG_VERSION=18)
    # The machine's own PostgreSQL is tried first, and is another version wherever that is not 18.
    assert cli(home, "sql", "select n, current_setting('server_version_num')::int / 10000 from kept").endswith("7,18\n")

    backup = f'eval "$({shlex.quote(str(BIN / "thetamart"))} db env)" && pg_dump'
    assert "CREATE TABLE public.kept" in finish(start("sh", "-c", backup, env=clean_environment(THETAMART_HOME=home)))
    LocalServer(home).stop()

    async def offline(major, prefix):
        raise OSError("no network")

    monkeypatch.setattr(binaries, "_candidates", list)
    monkeypatch.setattr(binaries, "_install", offline)
    monkeypatch.setenv("THETAMART_CACHE", str(tmp_path / "cache"))
    with pytest.raises(Refusal, match=r"Install PostgreSQL 18 yourself.*data is untouched"):
        LocalServer(home).start()
