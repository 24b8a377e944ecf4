"""What a user asks of a load, and what a reader makes of their file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from thetamart.inputs import NO_MARK


@dataclass(frozen=True)
class LoadOptions:
    """The command line's options, under the same names."""

    key: Path | None = None
    id: str | None = None
    groups: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    exam: str | None = None
    lesson: str | None = None
    track: str | None = None
    year: int | None = None
    blank: str | None = None
    omitted: list[str] = field(default_factory=list)
    not_reached: list[str] = field(default_factory=list)
    not_presented: list[str] = field(default_factory=list)
    part_marks: bool = False  # a part-mark model is set
    max_score: int | None = None
    shared_ids: bool = False
    encoding: str | None = None
    sheet: str | None = None
    marks: bool = False
    cohort: str | None = None
    subjects: Path | None = None
    absent_marks: Sequence[str] = NO_MARK  # the setting


@dataclass(frozen=True)
class Load:
    tables: dict[str, pd.DataFrame]  # rows for the input tables; every row but a lesson's has one exam or cohort
    notes: list[str]
    defines_lessons: bool  # a file of responses only names its lessons
