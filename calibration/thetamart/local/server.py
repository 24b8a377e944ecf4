"""Starts and stops the private server. It has a password, a private socket, and no TCP unless asked."""

import fcntl
import os
import pwd
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from stat import S_IFDIR
from typing import IO, Any

import platformdirs

from thetamart.errors import Refusal
from thetamart.local.binaries import find_or_install

_SOCKET_PORT = 5432
_CONFIGURATION = """
listen_addresses = '{listen}'
port = {port}
unix_socket_directories = '{sockets}'
shared_buffers = 256MB
max_wal_size = 4GB
# The detail of an error can echo a student id.
log_error_verbosity = terse
log_min_error_statement = panic
"""


def home() -> Path:
    path = Path(os.environ.get("THETAMART_HOME") or platformdirs.user_data_path("thetamart")).expanduser()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path.resolve()


class LocalServer:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "postgres"
        self._keep_running = home / "keep-running"

    @contextmanager
    def in_use(self) -> Iterator[dict[str, Any]]:
        """Gives libpq's connection parameters. The last command to leave stops the server."""
        with self._lock("users", fcntl.LOCK_SH) as users:
            with self._lock("control", fcntl.LOCK_EX):
                if not self.is_running():
                    self._keep_running.unlink(missing_ok=True)
                    self._start(port=None)
            try:
                yield self._parameters()
            finally:
                with self._lock("control", fcntl.LOCK_EX), suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    if not self._keep_running.exists():
                        self._stop()

    def start(self, port: int | None = None) -> dict[str, Any]:
        """Keeps the server running until `stop`. With a port, it also listens on localhost."""
        with self._lock("control", fcntl.LOCK_EX):
            if not self.is_running():
                self._start(port)
            elif port and (self._parameters()["host"], self._parameters()["port"]) != ("localhost", port):
                raise Refusal("The server is running without that port. Run thetamart db stop first.")
            self._keep_running.touch()
            return self._parameters()

    def stop(self) -> None:
        with self._lock("control", fcntl.LOCK_EX):
            self._keep_running.unlink(missing_ok=True)
            self._stop()

    def is_running(self) -> bool:
        has_pid = (self._folder / "data" / "postmaster.pid").exists()
        return has_pid and self._run("pg_ctl", "status", "-D", "{}/data", check=False) == 0

    def client_programs(self) -> Path:
        """A folder for the PATH, with this server's own psql and pg_dump. An older pg_dump refuses a newer server.

        It holds links, since the server's own folder can have many other programs, such as openssl.
        """
        folder = self._home / "postgres-programs"
        with self._lock("control", fcntl.LOCK_EX):
            folder.mkdir(exist_ok=True)
            for name in ("psql", "pg_dump", "pg_restore"):
                (folder / name).unlink(missing_ok=True)
                (folder / name).symlink_to(self._binaries.absolute() / name)
        return folder

    def _start(self, port: int | None) -> None:
        if not (self._folder / "data").exists():
            self._initialise()
        sockets = self._socket_folder()
        configuration = _CONFIGURATION.format(
            listen="localhost" if port else "", port=port or _SOCKET_PORT, sockets=sockets
        )
        self._write("data/postgresql.auto.conf", configuration)
        if self._run("pg_ctl", "start", "-D", "{}/data", "-l", "{}/server.log", "-t", "600", check=False):
            last_lines = (self._folder / "server.log").read_text(errors="replace").splitlines()[-4:]
            raise Refusal("\n  ".join([f"PostgreSQL did not start. {self._folder}/server.log ends:", *last_lines]))

    def _stop(self) -> None:
        if self.is_running():
            sockets = (self._folder / "sockets").read_text()
            self._run("pg_ctl", "stop", "-D", "{}/data", "-m", "fast", "-t", "600")
            shutil.rmtree(sockets, ignore_errors=True)

    def _initialise(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._hand_over(self._folder)
        self._write("password", secrets.token_urlsafe(24))
        # Renamed when it is whole, so that an interrupted start leaves no half-made database.
        shutil.rmtree(self._folder / "data.new", ignore_errors=True)
        options = ("--username=thetamart", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C")
        self._run("initdb", "-D", "{}/data.new", "--pwfile={}/password", *options)
        (self._folder / "data.new").rename(self._folder / "data")

    def _socket_folder(self) -> Path:
        """A socket's path holds about 100 bytes, so it cannot lie under the home folder.

        The name is reused, because dbt parses the whole project again when the host changes.
        """
        try:
            folder = Path((self._folder / "sockets").read_text())
            # A crash leaves the folder behind. It is safe to use again if it is still the server's alone.
            owner = self._as_user.get("user", os.geteuid())
            if not folder.exists() or (folder.lstat().st_uid, folder.lstat().st_mode) != (owner, S_IFDIR | 0o700):
                folder.mkdir(mode=0o700)
        except OSError:
            folder = Path(tempfile.mkdtemp(prefix="thetamart-", dir="/tmp"))
            self._write("sockets", str(folder))
        self._hand_over(folder)
        return folder

    def _parameters(self) -> dict[str, Any]:
        port, sockets, address = (self._folder / "data" / "postmaster.pid").read_text().splitlines()[3:6]
        password = (self._folder / "password").read_text()
        return {
            "host": address or sockets,
            "port": int(port),
            "user": "thetamart",
            "password": password,
            "dbname": "postgres",
        }

    @cached_property
    def _as_user(self) -> dict[str, Any]:
        """PostgreSQL refuses to run as root."""
        if os.geteuid() != 0:
            return {}
        if (self._folder / "data").exists():
            owner = (self._folder / "data").stat()
            return {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
        try:
            account = pwd.getpwnam("postgres")
        except KeyError:
            account = pwd.getpwnam("nobody")
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

    @cached_property
    def _binaries(self) -> Path:
        version = self._folder / "data" / "PG_VERSION"
        major = version.read_text() if version.exists() else os.environ.get("THETAMART_PG_VERSION", "")
        return find_or_install(int(major) if major.strip().isdecimal() else None, self._as_user)

    def _run(self, program: str, *arguments: str, check: bool = True) -> int:
        """`{}` in an argument is the server's folder.

        Root's home is closed to the server's user. An open descriptor gives it this one folder, and no
        permission has to be loosened.
        """
        descriptor = os.open(self._folder, os.O_RDONLY)
        folder = f"/proc/self/fd/{descriptor}" if sys.platform == "linux" else str(self._folder)
        try:
            result = subprocess.run(
                [self._binaries / program, *(argument.format(folder) for argument in arguments)],
                cwd="/",
                env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                pass_fds=[descriptor],
                **self._as_user,
            )
        finally:
            os.close(descriptor)
        if check and result.returncode:
            raise Refusal(f"{program} failed for the database in {self._folder}:\n{result.stderr.strip()}")
        return int(result.returncode)

    def _write(self, name: str, text: str) -> None:
        path = self._folder / name
        path.touch(mode=0o600)
        path.write_text(text)
        self._hand_over(path)

    def _hand_over(self, path: Path) -> None:
        if self._as_user:
            os.chown(path, self._as_user["user"], self._as_user["group"])

    @contextmanager
    def _lock(self, name: str, mode: int) -> Iterator[IO[str]]:
        with (self._home / f"{name}.lock").open("w") as file:
            fcntl.flock(file, mode)
            yield file
