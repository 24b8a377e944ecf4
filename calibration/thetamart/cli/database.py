"""The commands of the private local database."""

import os
import shlex
from typing import Annotated

import typer

from thetamart.cli.arguments import Demo
from thetamart.errors import Refusal

db = typer.Typer(help="The private local database.", no_args_is_help=True)


@db.command()
def start(
    port: Annotated[
        int | None, typer.Option(min=1024, max=65535, help="Also listen on localhost, for a BI tool.")
    ] = None,
) -> None:
    """Start the server, and keep it running until db stop."""
    _local_parameters(port)
    print("The server is running. thetamart db url prints its address.")


@db.command()
def stop() -> None:
    """Stop the server. Its data stays."""
    from thetamart.local.server import LocalServer, home

    LocalServer(home()).stop()
    print("The server is stopped.")


@db.command("url")
def print_url(demo: Demo = False) -> None:
    """Start the server, and print its address with the password."""
    from thetamart.cli.connection import url

    print(url(_local_parameters(demo=demo)))


@db.command("env")
def print_environment(demo: Demo = False) -> None:
    """Start the server, and print the variables for psql, pg_dump and dbt: eval "$(thetamart db env)"."""
    from thetamart.cli.connection import libpq_environment
    from thetamart.local.server import LocalServer, home

    variables = libpq_environment(_local_parameters(demo=demo))
    folders = [str(LocalServer(home()).client_programs()), *os.get_exec_path()]
    for name, value in (variables | {"PATH": os.pathsep.join(dict.fromkeys(folders))}).items():
        print(f"export {name}={shlex.quote(value)}")


def _local_parameters(port: int | None = None, demo: bool = False) -> dict[str, object]:
    from thetamart.cli.connection import DEMO_DATABASE
    from thetamart.local.server import LocalServer, home

    if os.environ.get("THETAMART_DSN"):
        raise Refusal("THETAMART_DSN is set, so commands do not use the local server. Unset it first.")
    return LocalServer(home()).start(port) | ({"dbname": DEMO_DATABASE} if demo else {})
