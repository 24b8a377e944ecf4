"""Fits by identity: what the store has is never computed again."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from thetamart.digests import digest
from thetamart.errors import NotEstimable, some_of
from thetamart.irt.fitting import fit_scores, unestimated_items
from thetamart.irt.matrix import MISSING, Indices, Scores, pattern_order
from thetamart.options import ESTIMATOR_VERSION, FitOptions
from thetamart.settings import STATUSES, Scoring, Treatment
from thetamart.warehouse import history
from thetamart.warehouse.history import NewFit
from thetamart.warehouse.marts import LessonResponses
from thetamart.warehouse.runs import Run
from thetamart.warehouse.session import Session


def scored(lesson: LessonResponses, omitted: Treatment, not_reached: Treatment) -> Scores:
    value = {"correct": 1, "wrong": 0, "missing": MISSING}
    counts_as = {"omitted": omitted, "not_reached": not_reached, "not_presented": "missing", "partial": "wrong"}
    return np.array([value[counts_as.get(status, status)] for status in STATUSES], dtype=np.int8)[lesson.statuses]


@dataclass(frozen=True)
class FitInput:
    """Responses in pattern order, with nothing of who gave them."""

    content_ids: list[str]
    part_marked: list[str]
    scores: Scores

    @classmethod
    def of(cls, lesson: LessonResponses, policy: Scoring) -> "FitInput":
        scores = scored(lesson, policy.omitted_in_calibration, policy.not_reached_in_calibration)
        return cls(lesson.content_ids, lesson.part_marked, scores[pattern_order(scores)])

    def sample(self, ascending_rows: Indices) -> "FitInput":
        return replace(self, scores=self.scores[ascending_rows])

    def hash(self) -> str:
        return digest(self.content_ids, self.part_marked, self.scores.tobytes())


def ensure_fits(session: Session, run: Run, inputs: list[FitInput]) -> list[str]:
    """The id of each input's fit. Those that the store lacks are computed, once each, and stored."""
    options = run.settings.fit_options
    hashes = [fit_input.hash() for fit_input in inputs]
    fit_ids = [digest(input_hash, options.model_dump(mode="json"), ESTIMATOR_VERSION) for input_hash in hashes]
    distinct = dict(zip(fit_ids, zip(hashes, inputs, strict=True), strict=True))
    stored = session.column("select fit_id from fits where fit_id = any($1)", fit_ids)
    new = [_compute(fit_id, *distinct[fit_id], options) for fit_id in distinct if fit_id not in stored]
    history.store_fits(session, run, new)
    return fit_ids


def _compute(fit_id: str, input_hash: str, given: FitInput, options: FitOptions) -> NewFit:
    names = pd.Index(given.content_ids)
    try:
        if given.part_marked:
            raise NotEstimable(
                "part_marked",
                f"The 2PL needs right or wrong answers, and these questions have part marks: "
                f"{some_of(given.part_marked)}. Rescore them, or move them to a lesson of their own.",
            )
        fit = fit_scores(given.scores, names, options)
    except NotEstimable as refusal:
        items = unestimated_items(given.scores, names, refusal.reason)
        return NewFit(fit_id, input_hash, items, len(given.scores), refusal.reason, explanation=refusal.message)
    return NewFit(
        fit_id, input_hash, fit.items, fit.n_persons, "fitted", fit.log_likelihood, fit.iterations, fit.n_nodes
    )
