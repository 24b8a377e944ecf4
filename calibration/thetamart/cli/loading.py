"""Writes what was read from a file or a folder, and says so."""

from thetamart.cli.terminal import working
from thetamart.errors import Refusal
from thetamart.readers.loads import Load
from thetamart.settings import Settings
from thetamart.warehouse.loading import write_load
from thetamart.warehouse.session import Target


def write(target: Target, load: Load, settings: Settings, replace: bool) -> list[str]:
    """Returns the ids of the exams and the names of the cohorts."""
    if settings.input_tables or settings.input_models:
        raise Refusal("input_tables or input_models is set, so a build would not read what is loaded. Unset it.")
    with working("writing the input tables"):
        outcomes = write_load(target, settings.source_schema, load.tables, load.defines_lessons, replace)
    print(*load.notes, *outcomes, sep="\n", flush=True)
    ids = {"exams": "exam_id", "marks": "cohort"}
    return [
        name for table, column in ids.items() if table in load.tables for name in load.tables[table][column].unique()
    ]
