"""How often a cut puts a candidate on the right side, and on the same side twice."""

from typing import Literal

import numpy as np
import pandas as pd

from thetamart.grading.scores import Reporter
from thetamart.irt.abilities import posteriors, score_persons
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Scores, pattern_order

# The simulation's own error is then under 0.3 points in a hundred.
_DRAWS = 30_000


def classification(scores: Scores, model: ItemModel, method: Literal["eap", "wle"], reporter: Reporter) -> pd.DataFrame:
    """By level. Each draw takes a real candidate, a true ability from their posterior, and a second sitting.

    Accuracy compares the candidate's side of the cut with the true one, and consistency with the second sitting's.
    """
    rng, scores = np.random.default_rng(0), scores[(scores[:, model.is_scored] != MISSING).any(axis=1)]
    scores = scores[pattern_order(scores)[np.arange(_DRAWS) * len(scores) // _DRAWS]]
    true, again, grid = np.empty(_DRAWS), scores.copy(), model.grid
    for rows, posterior in posteriors(scores, model):
        node = (posterior.cumsum(axis=1)[:, :-1] < rng.random((len(posterior), 1))).sum(axis=1)
        # Spreading a draw over its node's cell adds variance, which the pull towards the mean takes out again.
        mean = posterior @ grid.nodes
        pull = np.sqrt(1 + grid.spacing**2 / 12 / (posterior @ grid.nodes**2 - mean**2))
        true[rows] = mean + (grid.nodes[node] + grid.spacing * rng.uniform(-0.5, 0.5, len(node)) - mean) / pull
        again[rows] = np.where(scores[rows] == MISSING, MISSING, model.simulate(true[rows], rng))

    first, second = (
        reporter.scores(score_persons(each, model, method)["theta"].to_numpy()) for each in (scores, again)
    )
    truth = reporter.scores(true * model.ability_sd)
    rates = {
        level: [np.mean((first >= cut) == (other >= cut)) for other in (truth, second)]
        for level, cut in reporter.scale.cuts.items()
    }
    return pd.DataFrame.from_dict(rates, orient="index", columns=["accuracy", "consistency"])
