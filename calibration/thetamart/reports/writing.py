"""Writes a run's report, checks it against the warehouse, and only then puts it in place."""

from pathlib import Path
from tempfile import TemporaryDirectory

from thetamart.reports import verification
from thetamart.reports.page import write_page
from thetamart.reports.pivot import write_pivot_workbook
from thetamart.reports.results import read_results
from thetamart.reports.workbooks import MARK_SHEETS, QUESTION_SHEETS, write_marks_workbook, write_questions_workbook
from thetamart.warehouse.session import Session, Target

PAGE, QUESTIONS, MARKS, PIVOT, PDF = "report.html", "questions.xlsx", "marks.xlsx", "study.xlsx", "study.pdf"


def write_report(target: Target, run_id: int | None, folder: Path) -> list[str]:
    """Returns what was written, in words."""
    with Session(target, [target.schema]) as session, session.transaction():
        session.plan_as_usual()
        results = read_results(session, run_id)
        run_id, study = results.run.run_id, results.study
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".unchecked-", dir=folder) as scratch:
            draft = Path(scratch)
            write_page(results, draft / PAGE)
            written = {PAGE: "start here"}
            if len(results.items):
                write_questions_workbook(results, draft / QUESTIONS)
                n_cells = verification.verify_sheets(session, run_id, draft / QUESTIONS, QUESTION_SHEETS)
                written[QUESTIONS] = f"{len(results.items):,} questions, {n_cells:,} cells"
            if len(results.marks.cohorts):
                write_marks_workbook(results, draft / MARKS)
                n_cells = verification.verify_sheets(session, run_id, draft / MARKS, MARK_SHEETS)
                written[MARKS] = f"{len(results.marks.subjects):,} subjects, {n_cells:,} cells"
            if study:
                write_pivot_workbook(study, run_id, draft / PIVOT)
                shape = verification.verify_pivot_workbook(session, run_id, draft / PIVOT)
                written[PIVOT] = "{:,} source rows, a {:,} x {} pivot".format(*shape)
            if study or not results.sweep.empty:
                from thetamart.reports.pdf import write_pdf

                boxes = write_pdf(study, results.sweep, run_id, draft / PDF)
                verification.verify_boxes(session, run_id, draft / PDF, boxes)
                written[PDF] = f"{len(boxes):,} boxes" if study else "the sample-size sweep"
            for name in written:
                (draft / name).replace(folder / name)

    lines = [f"The report of run {run_id}. Its workbooks and boxes were read back and match the warehouse."]
    lines += [f"  {folder / name}: {content}" for name, content in written.items()]
    if not study and len(results.items):
        lines.append("This run has no equal-N study. Set study_sample_sizes to get its workbook and plots.")
    if stale := [name for name in (QUESTIONS, MARKS, PIVOT, PDF) if name not in written and (folder / name).exists()]:
        lines.append(f"Not part of this report, and left as it was: {', '.join(stale)}.")
    return lines
