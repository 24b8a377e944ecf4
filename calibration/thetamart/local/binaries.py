"""Finds PostgreSQL's programs on the machine, or installs conda-forge's into a cache."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs

from thetamart.errors import Refusal
from thetamart.warehouse.store import OLDEST_POSTGRESQL

DOWNLOADED_VERSION = 18
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def find_or_install(major: int | None, as_user: dict[str, Any]) -> Path:
    """The folder of initdb and pg_ctl. Existing data opens only with the major version that made it."""
    for folder in _candidates():
        found = _major_version(folder, as_user)
        if found == major or (major is None and found >= OLDEST_POSTGRESQL):
            return folder
    wanted = major or DOWNLOADED_VERSION
    prefix = _cache() / f"postgresql-{wanted}"
    print(f"Installing PostgreSQL {wanted} from conda-forge into {prefix}", file=sys.stderr)
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        with (_cache() / "install.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            asyncio.run(_install(wanted, prefix))
    except Exception as error:  # py-rattler's errors share no base class
        raise Refusal(
            f"PostgreSQL {wanted} is not on this machine, and could not be downloaded: {error}\n"
            f"Install PostgreSQL {wanted} yourself, and set THETAMART_PG_BIN to the folder of its initdb."
            + " Your data is untouched, and opens only with that version."
            * (major is not None)
        ) from None
    if _major_version(prefix / "bin", as_user) != wanted:
        raise Refusal(
            f"The server's user cannot run {prefix}/bin/postgres. Set THETAMART_CACHE to a folder that it can read."
        )
    return prefix / "bin"


def _cache() -> Path:
    # The server cannot run as root, and its user cannot look into root's home.
    usual = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    return Path(os.environ.get("THETAMART_CACHE") or usual("thetamart"))


def _candidates() -> Iterator[Path]:
    if chosen := os.environ.get("THETAMART_PG_BIN"):
        yield Path(chosen)
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    yield from sorted(_cache().glob("postgresql-*/bin"), reverse=True)


def _major_version(folder: Path, as_user: dict[str, Any]) -> int:
    """0 if the folder has no server that this user can run."""
    try:
        output = subprocess.check_output([folder / "postgres", "--version"], cwd="/", text=True, **as_user)
    except (OSError, subprocess.CalledProcessError):
        return 0
    number = re.search(r"\d+", output)
    return int(number[0]) if number else 0


async def _install(major: int, prefix: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql={major}"],
        gateway=rattler.Gateway(cache_dir=_cache() / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=_cache() / "packages", show_progress=sys.stderr.isatty())
