"""Loads a file or a folder, and says what was read."""

from pathlib import Path

from thetamart.errors import Refusal
from thetamart.readers.folder import read_folder
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.responses import read_responses
from thetamart.settings import Settings
from thetamart.warehouse.loading import write_load
from thetamart.warehouse.session import Target


def read(path: Path, options: LoadOptions) -> Load:
    return read_folder(path, options) if path.is_dir() else read_responses(path, options)


def write(target: Target, load: Load, settings: Settings, replace: bool) -> list[str]:
    """Returns the ids of the exams."""
    if settings.input_tables or settings.input_models:
        raise Refusal("input_tables or input_models is set, so a build would not read what is loaded. Unset it.")
    outcomes = write_load(target, settings.source_schema, load.tables, load.defines_lessons, replace)
    print(*load.notes, *outcomes, sep="\n", flush=True)
    return list(load.tables["exams"]["exam_id"])
