"""Where the dbt project lies."""

from pathlib import Path


def project_folder() -> Path:
    """The checkout in an editable install, and the copy inside the wheel otherwise."""
    installed = Path(__file__).resolve().parents[1]
    return installed.parent if installed.name == "calibration" else installed / "thetamart_project"
