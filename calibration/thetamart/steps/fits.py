"""Fits by identity: what the store has is never computed again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from thetamart.digests import digest
from thetamart.errors import NotEstimable, some_of
from thetamart.irt.fitting import NO_THRESHOLDS, fit_scores, unestimated_items
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Indices, Scores, pattern_order
from thetamart.options import FitOptions
from thetamart.settings import Settings
from thetamart.steps.scoring import calibration_scores, scored
from thetamart.warehouse import history
from thetamart.warehouse.frames import CsvRows, copy_rows, read_items
from thetamart.warehouse.history import NewFit
from thetamart.warehouse.marts import LessonResponses
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session
from thetamart.workers import Workers

# Small fits go to a worker together, since handing one over costs as much as making it.
_CELLS_PER_TASK = 1_000_000


@dataclass(frozen=True)
class FitInput:
    """Responses in pattern order, with nothing of who gave them."""

    content_ids: list[str]
    scores: Scores
    options: FitOptions
    obstacle: tuple[str, str] | None = None  # the reason and the words, if the model cannot take them

    @classmethod
    def of(cls, lesson: LessonResponses, settings: Settings) -> "FitInput":
        lesson = lesson.population()
        options, obstacle = settings.fit_options(lesson.lesson_id), None
        try:
            if lesson.part_marked and not options.has_part_marks:
                raise NotEstimable(
                    "part_marked",
                    f"The model {options.model} needs right or wrong answers, and these questions have part marks: "
                    f"{some_of(lesson.part_marked)}. Set this lesson's model to gpcm or pcm.",
                )
            scores = calibration_scores(lesson, settings)
        except NotEstimable as refusal:
            # Only counted, never fitted.
            scores, obstacle = scored(lesson, FitOptions(), "wrong", "missing"), (refusal.reason, refusal.message)
        return cls(lesson.content_ids, scores[pattern_order(scores)], options, obstacle)

    def sample(self, ascending_rows: Indices) -> "FitInput":
        return replace(self, scores=self.scores[ascending_rows])

    def hash(self) -> str:
        return digest(self.content_ids, self.obstacle, self.scores.tobytes())


class _Request(NamedTuple):
    fit_id: str
    input_hash: str
    given: FitInput


def ensure_fits(session: Session, run: Run, inputs: Iterable[FitInput], workers: Workers) -> list[str]:
    """The id of each input's fit. Those that the store lacks are computed, once each, and stored."""
    fit_ids: list[str] = []

    def distinct() -> Iterator[list[_Request]]:
        batch, seen = [], set()
        for given in inputs:
            input_hash = given.hash()
            fit_ids.append(fit_id := digest(input_hash, given.options.model_dump(mode="json"), run.estimator))
            if fit_id not in seen:
                batch.append(_Request(fit_id, input_hash, given))
            seen.add(fit_id)
            if sum(each.given.scores.size for each in batch) > _CELLS_PER_TASK:
                yield batch
                batch = []
        yield batch

    def unstored(batch: list[_Request]) -> list[_Request]:
        stored = session.column("select fit_id from fits where fit_id = any($1)", [each.fit_id for each in batch])
        return [each for each in batch if each.fit_id not in stored]

    for tables in workers.map(partial(_compute_batch, run.run_id), filter(None, map(unstored, distinct()))):
        for table, rows in tables.items():
            copy_rows(session, table, rows)
    return fit_ids


def _compute_batch(run_id: int, batch: list[_Request]) -> dict[str, CsvRows]:
    return history.fit_rows(run_id, [compute_fit(*each) for each in batch])


def compute_fit(fit_id: str, input_hash: str, given: FitInput) -> NewFit:
    names = pd.Index(given.content_ids)
    facts = {
        "fit_id": fit_id,
        "input_hash": input_hash,
        "options": given.options.model_dump_json(),
        "n_items": len(names),
    }
    try:
        if given.obstacle:
            raise NotEstimable(*given.obstacle)
        fit = fit_scores(given.scores, names, given.options)
    except NotEstimable as refusal:
        facts |= {
            "status": refusal.reason,
            "explanation": refusal.message,
            "converged": False,
            "n_persons": len(given.scores),
        }
        return NewFit(facts, unestimated_items(given.scores, names, refusal.reason), NO_THRESHOLDS)
    reported = "converged n_persons log_likelihood ability_sd ability_sd_se prior_weight iterations n_nodes"
    facts |= {"status": "fitted"} | {name: getattr(fit, name) for name in reported.split()}
    return NewFit(facts, fit.items, fit.thresholds)


def stored_fit(session: Session, fit_id: str) -> tuple[pd.DataFrame, ItemModel]:
    """The items of a fit that converged, and their curves."""
    items, thresholds = read_items(session, "select * from fit_{} where fit_id = $1", fit_id)
    ability_sd = session.value("select ability_sd from fits where fit_id = $1", fit_id)
    return items, ItemModel.from_tables(items, thresholds, ability_sd)
