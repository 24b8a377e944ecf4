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
MAX_SCORE = 100
# The information matrix has this many rows and columns: 800 MB, or 5,000 questions of a 2PL.
MAX_PARAMETERS = 10_000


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


def as_scores(frame: pd.DataFrame, part_marks: bool = False) -> Scores:
    """0, 1 and MISSING, or with part marks any whole score. Other values are refused with their place."""
    if not frame.columns.is_unique:
        raise Refusal(f"Item {frame.columns[frame.columns.duplicated()][0]} has two columns. Rename one.")
    values = frame.to_numpy()
    if values.dtype.kind in "biuf":
        blank = values != values
    else:
        blank = frame.isna().to_numpy()
        values = frame.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    if part_marks:
        points = np.nan_to_num(values.astype(float)).clip(0, MAX_SCORE).astype(np.int8)
        allowed = blank | (points == values)
    else:
        points = (values == 1).view(np.int8)
        allowed = points.view(bool) | blank | (values == 0)
    if not allowed.all():
        row, column = np.argwhere(~allowed)[0]
        rule = f"whole scores up to {MAX_SCORE}" if part_marks else "0 or 1 (part marks need the model pcm or gpcm)"
        raise Refusal(
            f"Item {frame.columns[column]} holds {frame.iat[row, column]!s} in row {row + 1}. Responses must be "
            f"NaN or {rule}. Score raw options first, and leave out columns that are not questions."
        )
    return np.ascontiguousarray(points - blank.view(np.int8))


def row_patterns(bits: Mask) -> NDArray[np.void]:
    """One sortable value per row, equal where the rows are."""
    packed = np.ascontiguousarray(np.packbits(bits, axis=1))
    return packed.view(f"V{packed.shape[1]}").ravel()


def pattern_order(scores: Scores) -> Indices:
    """The order of rows that depends on the responses alone, not on who gave them."""
    planes = [scores & (1 << bit) > 0 for bit in range(int(scores.max(initial=1)).bit_length())]
    return np.argsort(row_patterns(np.hstack([scores == MISSING, *planes])), kind="stable")


def distinct_rows(scores: Scores) -> tuple[Scores, Indices]:
    """Each pattern once, in pattern order, and each row's pattern.

    A matrix product's last digit depends on the row's position. Working on these makes equal answers tie exactly.
    """
    order, pattern = pattern_order(scores), np.empty(len(scores), dtype=np.intp)
    ordered = scores[order]
    is_new = np.r_[True, (ordered[1:] != ordered[:-1]).any(axis=1)][: len(scores)]
    pattern[order] = np.cumsum(is_new) - 1
    return ordered[is_new], pattern
