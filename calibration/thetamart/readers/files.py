"""Tells a folder of tables, a file of responses and a file of marks apart, and reads it."""

from pathlib import Path

from thetamart.readers.folder import read_folder
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.marks import holds_marks, read_marks
from thetamart.readers.responses import read_responses
from thetamart.readers.sheets import read_sheet
from thetamart.readers.spelling import as_name, tidy

# A file with such a name says nothing about its exam or cohort, so its folder's name stands in.
_GENERIC_NAMES = ("responses", "answers", "data", "results", "scores")


def read(path: Path, options: LoadOptions) -> Load:
    if path.is_dir():
        return read_folder(path, options)
    sheet, folder = read_sheet(path, options.encoding, options.sheet), path.resolve().parent.name
    is_marks = holds_marks(sheet, options)
    is_generic = as_name(path.stem) in (*_GENERIC_NAMES, *["marks"] * is_marks)
    name = tidy(folder if is_generic and folder else path.stem)
    if is_marks:
        subjects = read_sheet(options.subjects, options.encoding) if options.subjects else None
        return read_marks(sheet, subjects, options, name)
    return read_responses(sheet, name, options)
