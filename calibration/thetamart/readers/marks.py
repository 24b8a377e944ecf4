"""Reads subject marks: long, with a row per student and subject, or wide, with a column per subject."""

from collections.abc import Callable, Collection
from dataclasses import fields

import numpy as np
import pandas as pd

from thetamart.errors import Refusal, some_of
from thetamart.inputs import MAX_MARK
from thetamart.readers import layouts
from thetamart.readers.columns import NUMBER, read_table
from thetamart.readers.loads import Load, LoadOptions
from thetamart.readers.sheets import Sheet
from thetamart.readers.spelling import as_answer, as_name, folded
from thetamart.readers.statuses import ATTRIBUTES

_SUBJECT_NAMES = ("subject", "subject_name", "subject_id", "course", "درس")
_MARK_NAMES = ("mark", "marks", "raw_mark", "score", "grade", "نمره")
_NO_SUBJECTS = (*layouts.SUMMARY_NAMES, *_MARK_NAMES, "aggregate", "rank", "percent", "percentage", "percentile")
_OPTIONS = ("id", "ignore", "cohort", "year", "marks", "subjects", "encoding", "sheet", "part_marks", "absent_marks")


def holds_marks(sheet: Sheet, options: LoadOptions) -> bool:
    """A long file says so in its header. In a wide one, most columns run far beyond any question's score."""
    if options.marks or options.cohort or options.subjects:
        return True
    if options.key or sheet.find(layouts.ITEM_NAMES) is not None:
        return False
    claimed = [None, *(sheet.find([name]) for name in (options.id or "", *options.groups, *options.ignore))]
    if sheet.find(_SUBJECT_NAMES) not in claimed and sheet.find(_MARK_NAMES) not in claimed:
        return True
    student = sheet.find([options.id or "", *layouts.STUDENT_NAMES]) or 0
    if options.part_marks or options.max_score or set(sheet.read(student, as_name)[1]) & set(layouts.KEY_ROW_NAMES):
        return False
    top = sheet.rows(np.arange(len(sheet.cells)) < 2_000)
    others = [column for column in range(len(sheet.header)) if column not in (student, *claimed)]
    columns = [_numbers(top.read(column, as_answer)[1]) for column in others]
    return 2 * sum(int(np.count_nonzero((own > 10) & (own <= MAX_MARK))) > 3 for own in columns) > len(columns)


def read_marks(sheet: Sheet, subjects: Sheet | None, options: LoadOptions, default_cohort: str) -> Load:
    for option in fields(options):
        if getattr(options, option.name) and option.name not in _OPTIONS:
            raise Refusal(f"--{option.name.replace('_', '-')} is for responses, and {sheet.name} holds subject marks.")
    marks, place = _cells(sheet, options, options.cohort or str(options.year or default_cohort))
    declared = _declared(subjects, marks)
    maxima = marks[["cohort", "subject"]].merge(declared, how="left")["max_mark"].astype(float).fillna(100).to_numpy()
    texts = pd.Categorical(marks["mark"])
    is_absent = _are_absent(texts.categories, options.absent_marks)[texts.codes]
    value = np.where(is_absent, np.nan, _numbers(texts.categories)[texts.codes])
    earlier = pd.Series(value).groupby([marks[name] for name in ("cohort", "student_id", "subject")]).transform("first")
    for is_bad, fault in (
        (
            np.isnan(value) & ~is_absent,
            "{mark} is not a mark. Add it to absent_marks if it means none, or --ignore the column",
        ),
        ((value < 0) | (value > maxima), "{mark} is outside 0 to {most:g}. Correct it, or give max_mark in --subjects"),
        (~is_absent & (value != earlier), "the student already has the mark {earlier:g} in {subject}. Correct one"),
    ):
        if is_bad.any():
            row = int(np.argmax(is_bad))
            words = fault.format(
                mark=str(texts[row])[:20], most=maxima[row], earlier=earlier[row], subject=marks["subject"][row]
            )
            raise Refusal(
                f"{place(row)}: {words}." + f" There are {is_bad.sum():,} such marks." * int(is_bad.sum() > 1)
            )

    cohorts, n_absent = marks["cohort"].unique(), int(is_absent.sum())
    notes = [*sheet.notes, *(subjects.notes if subjects else [])]
    notes.append(
        f"Cohort {some_of(cohorts)}: {len(marks) - n_absent:,} marks of {marks['student_id'].nunique():,} students in "
        f"{marks['subject'].nunique()} subjects."
        + f" {n_absent:,} absent or empty marks count as missing."
        * bool(n_absent)
    )
    return Load({"marks": marks.assign(mark=value), "subjects": declared}, notes, defines_lessons=False)


def _cells(sheet: Sheet, options: LoadOptions, default_cohort: str) -> tuple[pd.DataFrame, Callable[[int], str]]:
    """A row per mark as it is written, and where that is in the file."""
    ignored = [layouts.named_column(sheet, name, "--ignore") for name in options.ignore]
    student = layouts.named_column(sheet, options.id, "--id") if options.id else sheet.find(layouts.STUDENT_NAMES)
    cohort, subject, mark = (
        column if (column := sheet.find(names)) not in ignored else None
        for names in (["cohort"], _SUBJECT_NAMES, _MARK_NAMES)
    )
    if student is None and not sheet.header[0]:
        student = 0
    if student is None:
        raise Refusal(
            f"{sheet.name} has no column of student ids. Name it with --id. Its columns are {some_of(sheet.header)}."
        )
    if cohort is not None and options.cohort:
        raise Refusal(f"{sheet.name} has a column of cohorts. Leave --cohort out, or --ignore the column.")
    layouts.require_ids(sheet, student)
    others = [c for c, name in enumerate(sheet.header) if name and c not in (student, cohort, *ignored)]

    if subject is not None and mark is not None:
        if unread := [sheet.header[column] for column in others if column not in (subject, mark)]:
            raise Refusal(f"{sheet.name} has one row per mark, and also the column {some_of(unread)}. Use --ignore.")
        rows, columns = np.arange(len(sheet.cells)), np.full(len(sheet.cells), mark)
        subjects = _filled(sheet, subject, "subject")
    else:
        for name in (sheet.header[column] for column in others):
            if as_name(name) in _NO_SUBJECTS or ATTRIBUTES.fullmatch(as_name(name)):
                raise Refusal(f"The column {name} does not look like a subject. Use --ignore {name}, or rename it.")
        is_written = sheet.read(others, as_answer)[0] > 0
        is_written[:, 0] |= ~is_written.any(axis=1)  # so that a student without a mark is still counted
        rows, positions = np.nonzero(is_written)
        columns = np.array(others)[positions]
        subjects = np.array(sheet.header, dtype=object)[columns]
    codes, texts = sheet.read(others, as_answer)
    marks = pd.DataFrame({
        "student_id": layouts.as_ids(sheet.texts(student))[rows],
        "cohort": default_cohort if cohort is None else layouts.as_ids(_filled(sheet, cohort, "cohort"))[rows],
        "subject": subjects,
        "mark": texts[codes[rows, np.searchsorted(others, columns)]],
    })  # fmt: skip
    return marks, lambda row: sheet.place(rows[row], columns[row])


def _filled(sheet: Sheet, column: int, what: str) -> np.ndarray:
    codes, values = layouts.one_spelling(sheet, column)
    if (codes == 0).any():
        raise Refusal(
            f"{sheet.place(int(np.argmin(codes)), column)}: the {what} is empty. Fill it in, or delete the row."
        )
    return values[codes]


def _declared(subjects: Sheet | None, marks: pd.DataFrame) -> pd.DataFrame:
    """A row for each cohort of the marks, in the marks' spelling."""
    columns = ["cohort", "subject", "max_mark", "required_group"]
    if subjects is None:
        return marks[["cohort", "subject"]].head(0).reindex(columns=columns)
    table = (
        read_table("subjects", subjects)[0].astype(object).reindex(columns=columns).rename(columns={"cohort": "stated"})
    )
    spelling = {folded(name): name for name in marks["subject"].unique()}
    table["subject"] = [spelling.get(folded(name), name) for name in table["subject"].fillna("")]
    most = table["max_mark"].astype(float).fillna(100)
    for is_bad, fault in (
        (table["subject"] == "", "the subject is empty"),
        (table["subject"].map(as_name).isin(layouts.SUMMARY_NAMES), "a total is no subject"),
        (table.duplicated(["stated", "subject"]), "the subject has an earlier row"),
        (~most.between(1, MAX_MARK) | (most % 1 != 0), f"max_mark must be a whole number from 1 to {MAX_MARK:,}"),
    ):
        if is_bad.any():
            raise Refusal(f"{subjects.name}, row {subjects.row_numbers[is_bad.argmax()]}: {fault}. Correct it.")
    each = table.merge(marks[["cohort"]].drop_duplicates(), how="cross").sort_values("stated", kind="stable")
    return each[each["stated"].isna() | (each["stated"] == each["cohort"])].drop_duplicates(["cohort", "subject"])[
        columns
    ]


def _numbers(texts: Collection[str]) -> np.ndarray:
    own = pd.Series(list(texts), dtype="str").str.replace("٫", ".")
    return own.where(own.str.fullmatch(NUMBER)).str.replace(",", ".").to_numpy(float, na_value=np.nan)


def _are_absent(texts: Collection[str], codes: Collection[str]) -> np.ndarray:
    known = {"", *map(as_answer, codes)}
    return np.array([text in known for text in texts])
