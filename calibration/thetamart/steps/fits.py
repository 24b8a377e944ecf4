"""Fits by identity: what the store has is never computed again."""

from dataclasses import dataclass, replace

import pandas as pd

from thetamart.digests import digest
from thetamart.errors import NotEstimable, some_of
from thetamart.irt.fitting import NO_THRESHOLDS, fit_scores, unestimated_items
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Indices, Scores, pattern_order
from thetamart.options import ESTIMATOR_VERSION, FitOptions
from thetamart.settings import Settings
from thetamart.steps.scoring import calibration_scores, scored
from thetamart.warehouse import history
from thetamart.warehouse.frames import read_items
from thetamart.warehouse.history import NewFit
from thetamart.warehouse.marts import LessonResponses
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session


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


def ensure_fits(session: Session, run: Run, inputs: list[FitInput]) -> list[str]:
    """The id of each input's fit. Those that the store lacks are computed, once each, and stored."""
    hashes = [fit_input.hash() for fit_input in inputs]
    fit_ids = [
        digest(input_hash, given.options.model_dump(mode="json"), ESTIMATOR_VERSION)
        for input_hash, given in zip(hashes, inputs, strict=True)
    ]
    distinct = dict(zip(fit_ids, zip(hashes, inputs, strict=True), strict=True))
    stored = set(session.column("select fit_id from fits where fit_id = any($1)", fit_ids))
    new = [_compute(fit_id, *distinct[fit_id]) for fit_id in distinct if fit_id not in stored]
    history.store_fits(session, run, new)
    return fit_ids


def _compute(fit_id: str, input_hash: str, given: FitInput) -> NewFit:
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
