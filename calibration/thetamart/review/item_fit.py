"""How well each item follows its curve. Scores are recoded by the model."""

import numpy as np
import pandas as pd

from thetamart.irt.abilities import node_counts, tally
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import Floats, Scores
from thetamart.review.s_x2 import s_x2


def item_fit(scores: Scores, model: ItemModel) -> pd.DataFrame:
    sizes = {"bend_z": bend(scores, model), "rmsd": rmsd(scores, model)}
    return pd.DataFrame(s_x2(scores, model) | sizes | mean_squares(scores, model))


def rmsd(scores: Scores, model: ItemModel) -> Floats:
    """The root mean square gap between the observed and the modelled curve, as a share of the marks."""
    seen, total = node_counts(scores, model)
    squares = (total - seen * model.curves(model.grid.nodes).mean) ** 2 / np.where(seen > 1e-6, seen, np.inf)
    return np.asarray(np.sqrt(squares.sum(axis=1) / seen.sum(axis=1)) / model.ranges)


def mean_squares(scores: Scores, model: ItemModel) -> dict[str, Floats]:
    """Infit and outfit, from the residuals at each person's EAP."""
    squares, variances, ratios, n = np.zeros((4, scores.shape[1]))
    for part in tally(scores, model):
        curves = model.family(part.posterior @ model.grid.nodes, model.table[:, part.items], model.steps[:, part.items])
        mean, variance = curves.mean.T, curves.variance.T
        square = part.squares + mean * (part.seen * mean - 2 * part.total)
        squares[part.items] += square.sum(axis=0)
        variances[part.items] += (part.seen * variance).sum(axis=0)
        ratios[part.items] += (square / variance).sum(axis=0)
        n[part.items] += part.seen.sum(axis=0)
    return {"infit": squares / variances, "outfit": ratios / n}


def bend(scores: Scores, model: ItemModel) -> Floats:
    """A score test for the next power of ability in each item's logit, as a z value.

    That is the square, which guessing calls for, or the slope itself where all items share one. With one
    degree of freedom it finds a smooth departure far sooner than S-X2, and it needs no complete data.
    A person's gradient for the power k is x E[theta^k] - E[theta^k mean(theta)].
    """
    n_terms, curves = 2 if np.ptp(model.table[0]) == 0 else 3, model.curves(model.grid.nodes)
    powers = np.vander(model.grid.nodes, n_terms, increasing=True)
    gradient = np.zeros((scores.shape[1], n_terms))
    observed, modelled = np.zeros((2, scores.shape[1], n_terms, n_terms))
    for part in tally(scores, model):
        moments = part.posterior @ powers
        expected = part.posterior @ (curves.mean[part.items, :, None] * powers)  # (items, points, terms)
        seen, total, squares = (sums.T[:, :, None] for sums in (part.seen, part.total, part.squares))
        residual = total * moments - seen * expected
        gradient[part.items] += residual.sum(axis=1)
        observed[part.items] += (
            moments.T @ (squares * moments - total * expected) - expected.transpose(0, 2, 1) @ residual
        )
        modelled[part.items] += moments.T @ (
            seen * (curves.variance[part.items] @ part.posterior.T)[:, :, None] * moments
        )
    # Each estimate of the gradient's variance is too small for some items, so the more cautious one counts.
    precision = np.linalg.pinv(np.stack([observed, modelled]))[:, :, -1]
    z = (precision * gradient).sum(axis=2) / np.sqrt(precision[:, :, -1].clip(1e-300))
    return np.asarray(np.where(np.abs(z[0]) < np.abs(z[1]), z[0], z[1]))
