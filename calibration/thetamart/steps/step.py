"""What dbt hands to a Python node."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from thetamart.errors import Refusal
from thetamart.settings import Settings
from thetamart.warehouse.session import Session, Target
from thetamart.workers import Workers


class Dbt(Protocol):
    def config(self, *, materialized: str) -> None: ...

    def ref(self, name: str) -> str:
        """The quoted name of a model's relation, never its rows."""


@dataclass(frozen=True)
class BuildFacts:
    invocation_id: str
    settings: Settings
    code_hash: str  # of the SQL that prepares the data
    suite_folders: list[Path]
    full_refresh: bool


class StepSession(Session):
    def __init__(self, target: Target, build: BuildFacts, workers: Workers) -> None:
        super().__init__(target)
        self.build = build
        self.workers = workers


class RecordedRefusal(Refusal):
    """The step fails, but what it wrote is committed: the record of why it failed."""
