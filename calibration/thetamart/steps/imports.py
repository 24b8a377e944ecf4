"""Imports what later steps need on a spare core, while the server works. Great Expectations alone takes seconds."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

STEP_MODULES = ["thetamart.steps.review", "thetamart.steps.link", "thetamart.steps.scale"]
GATE_MODULE = "thetamart.warehouse.suites"  # needed only once there is something to check

_importer = ThreadPoolExecutor(1)


def import_ahead(*modules: str) -> None:
    """A module that fails here fails again, and visibly, in the step that needs it."""
    for module in modules:
        _importer.submit(import_module, module)


def wait_for_imports() -> None:
    """Two threads that import one package can see each other's half-made modules."""
    _importer.submit(lambda: None).result()
