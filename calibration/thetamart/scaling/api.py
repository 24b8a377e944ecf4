"""Scaling from Python: a frame of marks in, and frames out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable, Refusal, some_of
from thetamart.inputs import MAX_MARK, NO_MARK
from thetamart.options import RankingOptions, ScalingOptions
from thetamart.scaling.marks import MAX_SUBJECTS, Marks
from thetamart.scaling.model import Instrument
from thetamart.scaling.ranking import Ranking
from thetamart.scaling.scaling import CohortScaling

_STUDENT_COLUMNS = ("student_id", "person_id", "student", "person", "id")


@dataclass(frozen=True)
class Scaling:
    """One cohort's results. Tables that take time are made when they are first asked for."""

    _cohort: CohortScaling
    _students: pd.Index
    _groups: dict[str, str]
    _options: RankingOptions

    @property
    def conversions(self) -> pd.DataFrame:
        return self._cohort.conversions

    @property
    def subjects(self) -> pd.DataFrame:
        """Each subject's status and descriptive statistics, with the equating parameters if it is scaled."""
        equating = self.parameters[self.parameters["stage"] == "edited"].drop(columns="stage")
        return self._cohort.subjects.join(equating.set_index("subject"))

    @property
    def parameters(self) -> pd.DataFrame:
        return self._cohort.parameters

    @property
    def class_intervals(self) -> pd.DataFrame:
        return self._cohort.class_intervals

    @property
    def pairs(self) -> pd.DataFrame:
        return self._cohort.pairs

    @property
    def reliability(self) -> dict[str, float]:
        return self._cohort.reliability

    @property
    def instrument(self) -> Instrument | None:
        return self._cohort.instrument

    @cached_property
    def _ranking(self) -> Ranking:
        return self._cohort.rank(self._groups, self._options)

    @property
    def measurements(self) -> pd.DataFrame:
        marks = self._cohort.marks
        given = {"student_id": self._students[marks.student], "subject": marks.subjects[marks.subject]}
        return pd.DataFrame(given).assign(mark=marks.given).join(self._ranking.measurements)

    @property
    def students(self) -> pd.DataFrame:
        return self._ranking.students.set_axis(self._students.rename("student_id"))

    @cached_property
    def sensitivity(self) -> pd.DataFrame:
        return self._cohort.sensitivity(self._groups, self._options)


def scale_marks(
    marks: pd.DataFrame,
    max_marks: int | Mapping[str, int] = 100,
    required_subjects: Sequence[str] = (),
    **options: object,
) -> Scaling:
    """Puts one cohort's subject marks on one scale, and ranks its students.

    `marks` is long, with columns for the student, `subject` and `mark`, or wide, with a column per subject.
    An eligible student needs one of `required_subjects`. Other options are the fields of `ScalingOptions` and
    `RankingOptions`. A subject that cannot be scaled keeps its row, with the reason.
    """
    for_ranking = {name: options.pop(name) for name in RankingOptions.model_fields if name in options}
    scaling_options, ranking_options = ScalingOptions.checked(options), RankingOptions.checked(for_ranking)
    checked, students = as_marks(_long(marks), max_marks)
    named = {*required_subjects, *(max_marks if isinstance(max_marks, Mapping) else ())}
    if unknown := named - set(checked.subjects):
        raise Refusal(f"There is no subject {some_of(sorted(unknown))}. The subjects are {some_of(checked.subjects)}.")
    cohort = CohortScaling.of(checked, scaling_options)
    if not cohort.passes:
        reasons = (f"{name}: {why}" for name, why in cohort.subjects["explanation"].items())
        raise NotEstimable("not_scalable", f"No two subjects can be scaled together. {some_of(reasons, 4)}")
    return Scaling(cohort, students, dict.fromkeys(required_subjects, "required"), ranking_options)


def _long(marks: pd.DataFrame) -> pd.DataFrame:
    columns = {str(column).strip().lower(): column for column in marks.columns}
    if "cohort" in columns and marks[columns["cohort"]].nunique(dropna=False) > 1:
        raise Refusal("These marks have several cohorts, and each is scaled on its own. Give one at a time.")
    student = next((columns[name] for name in _STUDENT_COLUMNS if name in columns), None)
    if "subject" in columns and "mark" in columns:
        if student is None:
            raise Refusal(f"Long marks need a column of students, named one of {', '.join(_STUDENT_COLUMNS)}.")
        return marks[[student, columns["subject"], columns["mark"]]].set_axis(["student", "subject", "mark"], axis=1)
    wide = (marks if student is None else marks.set_index(student)).drop(
        columns=[columns.get("cohort")], errors="ignore"
    )
    long = (
        wide.rename_axis(index="student", columns="subject").melt(value_name="mark", ignore_index=False).reset_index()
    )
    is_kept = long["mark"].notna() | (long["subject"] == wide.columns[0]) | (long["student"] == wide.index[0])
    return pd.DataFrame(long[is_kept])


def as_marks(long: pd.DataFrame, max_marks: int | Mapping[str, int]) -> tuple[Marks, pd.Index]:
    """Checks a frame of student, subject and mark. Also returns the students, in the order of their numbers."""
    (student, students), (subject, subjects) = (pd.factorize(long[name], sort=True) for name in ("student", "subject"))
    if len(subjects) > MAX_SUBJECTS:
        raise Refusal(f"{len(subjects):,} subjects are more than the {MAX_SUBJECTS} that one cohort can hold.")
    maxima = np.array([max_marks.get(s, 100) if isinstance(max_marks, Mapping) else max_marks for s in subjects])
    if ((maxima < 1) | (maxima > MAX_MARK) | (maxima % 1 != 0)).any():
        raise Refusal(f"A subject's maximum mark must be a whole number from 1 to {MAX_MARK:,}.")
    given = pd.to_numeric(long["mark"], errors="coerce").to_numpy(float, na_value=np.nan)
    is_unread = np.isnan(given) & long["mark"].notna().to_numpy()
    is_unread[is_unread] = ~long["mark"][is_unread].astype(str).str.strip().str.lower().isin(NO_MARK)
    order = np.lexsort((subject, student))
    order = order[~np.isnan(given[order])]
    is_repeat = np.r_[False, (np.diff(student[order]) == 0) & (np.diff(subject[order]) == 0)][: len(order)]
    differs = np.isin(np.arange(len(given)), order[is_repeat & (np.diff(given[order], prepend=0) != 0)])
    for is_bad, fault in (
        ((student < 0) | (subject < 0), "the student or the subject is empty"),
        (is_unread, "the mark is neither a number nor absent"),
        ((given < 0) | (given > maxima[subject]), "the mark is outside 0 to the maximum (max_marks)"),
        (differs, "the student has another mark in this subject"),
    ):
        if is_bad.any():
            row = long.iloc[int(is_bad.argmax())]
            raise Refusal(
                f"Row {is_bad.argmax() + 1}, subject {row['subject']}, mark {row['mark']}: {fault}. Correct it, and "
                f"the {is_bad.sum() - 1:,} others like it."
            )
    order = order[~is_repeat]
    names = pd.Index(np.asarray(subjects))
    return Marks(student[order], subject[order], given[order], names, maxima.astype(np.intp), len(students)), pd.Index(
        students
    )
