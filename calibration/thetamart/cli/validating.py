"""Runs the estimator's experiments, prints their summary and writes their tables and plots."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import yaml

from thetamart.cli.terminal import working
from thetamart.errors import Refusal
from thetamart.options import FitOptions
from thetamart.reports.cells import as_csv
from thetamart.reports.validation_plots import plot_calibration, plot_recovery
from thetamart.steps.fits import FitInput
from thetamart.validation import holdout, recovery
from thetamart.warehouse import ledger
from thetamart.warehouse.marts import MARTS, read_lessons
from thetamart.warehouse.runs import current_run
from thetamart.warehouse.session import Target
from thetamart.warehouse.store import reading_store
from thetamart.workers import Workers

USUAL_CANDIDATES = ("2pl:weak", "2pl:none", "2pl:narrow", "rasch", "3pl", "pcm", "gpcm")
_NARROW = {"slope_mean": 1, "slope_sd": 0.1}


def parse_candidates(given: Sequence[str]) -> dict[str, FitOptions]:
    """MODEL or MODEL:PRIOR, where PRIOR is weak, none, narrow or a YAML mapping."""
    candidates = {}
    for name in given or USUAL_CANDIDATES:
        model, _, prior = name.partition(":")
        try:
            numbers = _NARROW if prior == "narrow" else yaml.safe_load(prior or "weak")
        except yaml.YAMLError:
            raise Refusal(f"The prior of the candidate {name} is not valid YAML.") from None
        candidates[name] = FitOptions.checked({"model": model, "prior": numbers})
    return candidates


def _show(title: str, table: pd.DataFrame, digits: int = 3) -> None:
    print(title, table.to_string(index=False, na_rep="-", float_format=f"{{:z.{digits}f}}".format), "", sep="\n")


def validate_recovery(
    candidates: dict[str, FitOptions], replicates: int, seed: int, folder: Path, workers: Workers
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with working("Fitting", len(recovery.SCENARIOS) * replicates) as update:
        estimates = recovery.recover(
            candidates, recovery.SCENARIOS, replicates, seed, workers, lambda: update(advance=1)
        )
    summary = recovery.summarise(estimates, ["scenario", "candidate"])
    labels = recovery.summarise(estimates, ["candidate", "stability"]).sort_values(
        ["candidate", "parameter", "error_95"]
    )
    (folder / "recovery.csv").write_text(as_csv(summary), "utf-8")
    (folder / "labels.csv").write_text(as_csv(labels), "utf-8")
    plot_recovery(summary, folder / "recovery.pdf")

    is_size = summary["scenario"].isin([scenario.name for scenario in recovery.SIZES])
    shown = summary[is_size].drop_duplicates(["scenario", "candidate"]).sort_values("candidate", kind="stable")
    columns = ["candidate", "scenario", "parameter", "bias", "bias_se", "rmse", "coverage", "regression", "boundary"]
    _show(f"Recovery on synthetic data: 30 questions, {replicates} replicates.", shown[columns])
    print("A regression far below 1 means that the prior, not the data, sets the estimates.")
    print(f"All scenarios and parameters are in {folder}: recovery.pdf, recovery.csv and labels.csv.")


def validate_lessons(
    target: Target, candidates: dict[str, FitOptions], seed: int, folder: Path, workers: Workers
) -> None:
    """Each lesson gets the candidates that suit it: part-mark models if it has part marks, else the others."""
    folder.mkdir(parents=True, exist_ok=True)
    tables, curves = [], []
    with reading_store(target) as session:
        if ledger.incomplete(session, ["thetamart__gate"]):
            raise Refusal("The latest build has not passed the gate, so its lessons are not used. Build first.")
        settings = current_run(session).settings
        exams = session.rows(f"select exam_key, exam_id, count(*) as n from {MARTS.lessons} group by 1, 2 order by 2")
        with working("Comparing", sum(exam.n for exam in exams)) as update:
            for exam in exams:
                for lesson in read_lessons(session, MARTS, exam.exam_key, settings):
                    has_part_marks = bool(lesson.part_marked)
                    suited = {name: c for name, c in candidates.items() if c.has_part_marks == has_part_marks}
                    given = FitInput.of(
                        lesson, settings.model_copy(update={"model": "gpcm" if has_part_marks else "2pl"})
                    )
                    place = {"exam_id": exam.exam_id, "lesson_id": lesson.lesson_id}
                    if suited and not given.obstacle:
                        table, curve = holdout.compare(given.scores, suited, seed, workers)
                        tables.append(pd.DataFrame(place, table.index).join(table))
                        curves.append(curve.assign(**place))
                    else:
                        print(f"No candidate can take the scores of exam {exam.exam_id}, lesson {lesson.lesson_id}.")
                    update(advance=1)
    if not any(map(len, curves)):
        raise Refusal("No lesson could be fitted by any candidate. The view fits gives the reasons.")
    comparison = pd.concat(tables, ignore_index=True)
    (folder / "lessons.csv").write_text(as_csv(comparison), "utf-8")
    plot_calibration(pd.concat(curves), folder / "lessons.pdf")
    for (exam_id, lesson_id), own in comparison.groupby(["exam_id", "lesson_id"]):
        _show(f"Exam {exam_id}, lesson {lesson_id}", own.iloc[:, 2:].sort_values("log_loss"), digits=4)
    print("Lower is better. A candidate within two standard errors of the best is as good as the best.")
    print(f"The figures and the calibration plots are in {folder}: lessons.csv and lessons.pdf.")
