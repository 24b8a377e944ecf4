"""Reads a file of published item parameters."""

from pathlib import Path

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.readers.columns import read_column
from thetamart.readers.layouts import ITEM_NAMES, SUMMARY_NAMES
from thetamart.readers.sheets import read_sheet
from thetamart.readers.spelling import as_name, folded

_NAMES = {
    "a": ("a", "slope", "discrimination"),
    "b": ("b", "difficulty", "location"),
    "c": ("c", "guessing"),
    "a_se": ("a_se", "se_a"),
    "b_se": ("b_se", "se_b"),
}


def read_parameters(path: Path, scaling_constant: float, encoding: str | None = None) -> pd.DataFrame:
    """By item, with slopes for the logit a (theta - b). A file without slopes holds Rasch difficulties."""
    sheet = read_sheet(path, encoding)
    item = sheet.find([*ITEM_NAMES, "id"])
    found = {name: column for name, spellings in _NAMES.items() if (column := sheet.find(spellings)) is not None}
    if item is None or "b" not in found:
        raise Refusal(f"{sheet.name} needs the columns item, a and b. Its columns are {some_of(sheet.header)}.")
    if "a" not in found and (others := [h for c, h in enumerate(sheet.header) if c not in (item, *found.values())]):
        raise Refusal(
            f"{sheet.name} has no column a. If {some_of(others)} holds the slopes, name it a. If these are "
            "Rasch difficulties, delete the other columns."
        )
    values = {name: np.asarray(read_column(sheet, column, name, "float8"), float) for name, column in found.items()}
    items = pd.DataFrame({"a": 1.0} | values, index=pd.Index(sheet.texts(item)))
    for column, is_bad, fault in (
        (item, items.index == "", "the item is empty"),
        (item, items.index.map(as_name).isin(SUMMARY_NAMES), "a total or a mean is no item"),
        (item, items.index.map(folded).duplicated(), "the item has an earlier row. Import one form, or one scale"),
        (found["b"], items["b"].isna(), "the difficulty is empty"),
        (found.get("a"), ~(items["a"] > 0), "the slope must be above 0"),
        (found.get("c"), (np.asarray(items.get("c", 0)) // 1 != 0) & pd.notna(items.get("c", 0)), "c must be 0 to 1"),
    ):
        if np.any(is_bad):
            raise Refusal(f"{sheet.place(int(np.argmax(is_bad)), column or 0)}: {fault}. Correct or delete the row.")
    items[items.columns.intersection(["a", "a_se"])] *= scaling_constant
    return items
