"""Response matrices: persons by items, one byte a cell."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from thetamart.errors import Refusal

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Scores: TypeAlias = NDArray[np.int8]
Table: TypeAlias = "pd.DataFrame | pd.Series[Any] | ArrayLike"

MISSING = -1
# The information matrix has (2 x items)^2 cells: 800 MB at this limit.
MAX_ITEMS = 5_000


def as_frame(responses: Table) -> pd.DataFrame:
    """A series or a flat array is one person."""
    if isinstance(responses, pd.Series):
        return responses.to_frame().T
    if isinstance(responses, pd.DataFrame):
        return responses
    values = np.atleast_2d(responses)
    if values.ndim != 2:
        raise Refusal(f"Responses must be a table of persons by items, not {values.ndim}-dimensional.")
    return pd.DataFrame(values, copy=False)


def as_scores(frame: pd.DataFrame) -> Scores:
    """0, 1 and MISSING. Any other value is refused with its place."""
    if not frame.columns.is_unique:
        raise Refusal(f"Item {frame.columns[frame.columns.duplicated()][0]} has two columns. Rename one.")
    values = frame.to_numpy()
    if values.dtype.kind in "biuf":
        blank = values != values
    else:
        blank = frame.isna().to_numpy()
        values = frame.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    right = values == 1
    allowed = right | blank | (values == 0)
    if not allowed.all():
        row, column = np.argwhere(~allowed)[0]
        raise Refusal(
            f"Item {frame.columns[column]} holds {frame.iat[row, column]!s} in row {row + 1}. Responses must "
            "be 0, 1 or NaN: score raw options first, and leave out columns that are not questions."
        )
    return np.ascontiguousarray(right.view(np.int8) - blank.view(np.int8))


def count_responses(scores: Scores) -> tuple[Indices, Indices]:
    """Per item, the people who saw it and those who got it right."""
    seen, right = (cells.sum(axis=0, dtype=np.int32) for cells in (scores != MISSING, scores == 1))
    return seen.astype(np.intp), right.astype(np.intp)


def row_patterns(bits: Mask) -> NDArray[np.void]:
    """One sortable value per row, equal where the rows are."""
    packed = np.ascontiguousarray(np.packbits(bits, axis=1))
    return packed.view(f"V{packed.shape[1]}").ravel()


def pattern_order(scores: Scores) -> Indices:
    """The order of rows that depends on the responses alone, not on who gave them."""
    return np.argsort(row_patterns(np.hstack([scores == MISSING, scores == 1])), kind="stable")
