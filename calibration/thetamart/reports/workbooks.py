"""The workbooks whose sheets are columns of the views."""

from pathlib import Path

import pandas as pd
from openpyxl import Workbook

from thetamart.reports.cells import write_row, write_table
from thetamart.reports.results import NOT_LINKED, Results

# Each sheet is these columns of the view beside it.
QUESTION_SHEETS = {
    "Questions": (
        "item_parameters",
        "track year exam_id lesson_id lesson_name position content_id n n_correct a a_se b b_se c c_se d d_se "
        "stability reason information_percentile information_label",
    ),
    "Queue": ("item_flags", "exam_id lesson_id content_id queue_position flag suggested_key evidence"),
    "Statistics": (
        "item_statistics",
        "exam_id lesson_id content_id p item_rest_r s_x2 s_x2_df s_x2_p rmsd infit outfit",
    ),
    "Questions at equal N": (
        "study_question_means",
        "track year exam_id lesson_id lesson_name content_id sample_size n_fits mean_a sd_a mean_b sd_b is_linked",
    ),
    "Links": (
        "links",
        "track year exam_id lesson_id base_exam_id method is_applied status slope slope_se intercept intercept_se "
        "explanation",
    ),
    "Linked questions": (
        "linked_item_parameters",
        "track year exam_id lesson_id content_id base_exam_id a a_se b b_se link_se c",
    ),
    "Score conversions": ("score_conversions", "track year exam_id lesson_id base_exam_id score theta base_score"),
}
MARK_SHEETS = {
    "Conversions": ("mark_conversions", "cohort subject mark measurement measurement_se conversion_se is_extrapolated"),
    "Subjects": (
        "subject_summaries",
        "cohort subject status explanation max_mark n_students mark_mean mark_sd measurement_mean measurement_sd "
        "kelly_adjustment",
    ),
    "Parameters": (
        "subject_parameters",
        "cohort subject stage delta delta_se spread spread_se skewness skewness_se kurtosis kurtosis_se is_constrained "
        "n_linked chi2 df",
    ),
    "Pairs": (
        "subject_pairs",
        "cohort subject other_subject n_students correlation latent_correlation n_edited latent_correlation_edited",
    ),
}
_ABOUT_MARKS = (
    "A measurement is a mark on the cohort's common scale. Cohorts cannot be compared.",
    "measurement_se is a student's error at that mark, and conversion_se the error of the table itself.",
)
_ABOUT = (
    "a is discrimination: how sharply a question tells stronger students from weaker ones.",
    "b is difficulty: the ability at which half of the students are right. It is empty where a may be zero.",
    "a_se and b_se are standard errors. sd_a and sd_b are the spread over overlapping samples, and are not.",
    f"Only the sheets Linked questions and Score conversions compare exams. In the others: {NOT_LINKED}",
)


def write_questions_workbook(results: Results, path: Path) -> None:
    at_equal_n = results.study.questions if results.study else pd.DataFrame()
    always = [results.items, results.flags, results.statistics]
    frames = [*always, at_equal_n, results.links, results.linked_items, results.conversions]
    _write(path, QUESTION_SHEETS, frames, len(always), [f"thetamart, run {results.run.run_id}.", *_ABOUT])


def write_marks_workbook(results: Results, path: Path) -> None:
    marks = results.marks
    frames = [marks.conversions, marks.subjects, marks.parameters, marks.pairs]
    _write(path, MARK_SHEETS, frames, 0, [f"thetamart, run {results.run.run_id}.", *_ABOUT_MARKS])


def _write(
    path: Path, sheets: dict[str, tuple[str, str]], frames: list[pd.DataFrame], n_always: int, notes: list[str]
) -> None:
    """After the first `n_always`, a sheet without rows is left out."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for number, ((title, (_, columns)), frame) in enumerate(zip(sheets.items(), frames, strict=True)):
        if number < n_always or len(frame):
            write_table(workbook.create_sheet(title), frame[columns.split()])
    about = workbook.create_sheet("About")
    for row, line in enumerate(notes, 1):
        write_row(about, row, [line])
    workbook.save(path)
