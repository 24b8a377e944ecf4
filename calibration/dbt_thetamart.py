"""The dbt plugin. dbt imports every top-level module named dbt_*, and starts its `plugins`.

dbt marks this API as experimental, so this is the only file that touches dbt's internals. It gives
the PostgreSQL adapter the three members that Python models need, and three that our macros call.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.postgres import PostgresAdapter
from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin
from dbt_common.events.base_types import EventLevel
from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note
from dbt_common.exceptions import DbtRuntimeError
from dbt_common.invocation import get_invocation_id
from psycopg2 import extensions

from thetamart.runtime import collect_garbage_rarely

if TYPE_CHECKING:
    from thetamart.runtime.build import Build

_LIBPQ_KEYS = (
    "host",
    "port",
    "user",
    "password",
    "connect_timeout",
    "sslmode",
    "sslcert",
    "sslkey",
    "sslrootcert",
)
_UUID_OID = 2950
_build: "Build | None" = None


@contextmanager
def _as_dbt_error() -> Iterator[None]:
    """dbt shows its own errors plainly, and all others with a traceback."""
    from thetamart.errors import Refusal
    from thetamart.warehouse.session import plain_errors

    try:
        with plain_errors():
            yield
    except Refusal as refusal:
        raise DbtRuntimeError(str(refusal)) from None


def _begin(adapter: Any, schema: str, models: Sequence[dict[str, Any]], is_selected: bool) -> None:
    # Imported here, so that dbt commands which build nothing of ours do not pay for it.
    from thetamart.runtime.build import Build, Invocation
    from thetamart.warehouse.session import Target

    global _build
    _close()
    config, flags = adapter.config, get_flags()
    credentials, project_vars = config.credentials, config.vars.to_dict()
    package = config.load_dependencies()["thetamart"]
    connect = {key: getattr(credentials, key) for key in _LIBPQ_KEYS} | {"dbname": credentials.database}
    _build = Build(
        Invocation(
            invocation_id=get_invocation_id(),
            target=Target({key: value for key, value in connect.items() if value}, schema, credentials.role),
            variables=project_vars | project_vars.get("thetamart", {}) | config.cli_vars,
            models=models,
            package_root=Path(package.project_root).resolve(),
            package_version=str(package.version),
            project_root=Path(config.project_root).resolve(),
            threads=config.threads,
            full_refresh=bool(getattr(flags, "FULL_REFRESH", False)),
            partial_data_flags=[name for name in ("EMPTY", "SAMPLE", "FAVOR_STATE") if getattr(flags, name, None)],
        )
    )
    if is_selected:
        _call(adapter, "open")


def _call(adapter: Any, method: str, *arguments: Any) -> Any:
    if _build is None:
        raise DbtRuntimeError("thetamart's on-run-start hook did not run. Use dbt build.")
    with _as_dbt_error():
        return getattr(_build, method)(*arguments)


def _end(adapter: Any, results: Sequence[Any]) -> None:
    if _build is None:
        return
    failed = [r.node.name for r in results if r.node.package_name == "thetamart" and r.status in ("fail", "error")]
    try:
        for message in _call(adapter, "conclude", failed):
            fire_event(Note(msg=message), level=EventLevel.ERROR)
    finally:
        _close()


def _close() -> None:
    global _build
    if _build is not None:
        _build.close()
    _build = None


class _PythonJob:
    def __init__(self, model: dict[str, Any], credentials: object) -> None:
        self.model = model

    def submit(self, compiled_code: str) -> str:
        if self.model["package_name"] != "thetamart":
            raise DbtRuntimeError("PostgreSQL runs no Python models other than thetamart's own.")
        return str(_call(None, "run_step", self.model, compiled_code))


def _cancel_open_connections(adapter: Any) -> Any:
    """dbt calls this on Ctrl-C. A step that went on would commit work that the user has cancelled."""
    if _build is not None:
        _build.cancel()
    return adapter.connections.cancel_open()


class ThetamartPlugin(dbtPlugin):  # type: ignore[misc]
    def initialize(self) -> None:
        collect_garbage_rarely()
        for_macros: dict[str, Callable[..., Any]] = {
            "thetamart_begin": _begin,
            "thetamart": _call,
            "thetamart_end": _end,
        }
        members = {
            "default_python_submission_method": "thetamart",
            "python_submission_helpers": {"thetamart": _PythonJob},
            "generate_python_submission_response": lambda _, message: AdapterResponse(_message=message),
            "cancel_open_connections": _cancel_open_connections,
            "_available_": PostgresAdapter._available_ | set(for_macros),
            **for_macros,
        }
        for name, member in members.items():
            setattr(PostgresAdapter, name, member)
        # Without a name for this type, dbt warns at every contract that has a person_key. Values stay text.
        if _UUID_OID not in extensions.string_types:
            extensions.register_type(extensions.new_type((_UUID_OID,), "UUID", lambda text, _: text))


plugins = [ThetamartPlugin]
