"""What a dbt invocation must satisfy before any node of ours runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from thetamart import __version__
from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.settings import Settings
from thetamart.steps.step import BuildFacts
from thetamart.warehouse.session import Target

Model: TypeAlias = dict[str, Any]  # a node of dbt's graph

PUBLIC_LAYERS = ("bi", "identity")  # views that read only history
_LONGEST_NAME = 63


def layer(model: Model) -> str:
    """The folder that a model lies in."""
    return str(model["fqn"][1])


@dataclass(frozen=True)
class Invocation:
    invocation_id: str
    target: Target
    variables: dict[str, Any]
    models: Sequence[Model]
    package_root: Path
    package_version: str
    project_root: Path
    threads: int
    full_refresh: bool
    partial_data_flags: list[str]


def check(invocation: Invocation) -> BuildFacts:
    if invocation.package_version != __version__:
        raise Refusal(
            f"The thetamart dbt package is version {invocation.package_version}, but the Python package is "
            f"{__version__}. Install the same version of both, and run dbt deps."
        )
    for flag in invocation.partial_data_flags:
        raise Refusal(
            f"thetamart does not run under --{flag.lower().replace('_', '-')}: its checks would pass on rows "
            "that are not the data. Add --exclude package:thetamart."
        )
    overridden = [m["name"] for m in invocation.models if not m["config"]["materialized"].startswith("thetamart_")]
    if overridden:
        raise Refusal(
            f"Your project overrides the materialization of thetamart's models ({some_of(overridden, 2)}). "
            "In dbt_project.yml, move +materialized from directly under models: to under your project's name."
        )
    if len(invocation.target.identity_schema.encode()) > _LONGEST_NAME:
        raise Refusal(f"The schema name {invocation.target.identity_schema} is too long. Set results_schema.")

    settings = Settings.from_vars(invocation.variables)
    suite_folders = [invocation.package_root / "expectations"]
    if settings.expectations_dir:
        suite_folders.append(invocation.project_root / settings.expectations_dir)
    preparation = sorted(model["raw_code"] for model in invocation.models if layer(model) not in PUBLIC_LAYERS)
    code_hash = digest(__version__, preparation)
    return BuildFacts(invocation.invocation_id, settings, code_hash, suite_folders, invocation.full_refresh)
