"""What questions share beyond ability. Scores are recoded by the model."""

import numpy as np
from scipy.linalg import eigh

from thetamart.irt.abilities import posterior_moments
from thetamart.irt.blocks import chunks
from thetamart.irt.item_model import ItemModel
from thetamart.irt.matrix import MISSING, Floats, Scores

FEWEST_IN_A_PAIR = 30
_SIMULATIONS = 9
_MOST_SIMULATED_PEOPLE = 3000


def q3(scores: Scores, model: ItemModel, theta: Floats) -> tuple[Floats, Floats]:
    """Yen's correlations of residuals, each over the people who saw both items, and how many those are."""
    n_items, has_gaps = scores.shape[1], bool((scores == MISSING).any())
    n, sums, squares, products = np.zeros((4, n_items, n_items))
    for rows in chunks(len(scores)):
        seen = (scores[rows] != MISSING).astype(float)
        residual = seen * (scores[rows] - model.curves(theta[rows]).mean.T)
        partners = seen if has_gaps else seen[:, :1]
        n += seen.T @ partners
        sums += residual.T @ partners
        squares += (residual**2).T @ partners
        products += residual.T @ residual
    size = np.where(n >= FEWEST_IN_A_PAIR, n, np.nan)
    spread = (squares - sums**2 / size).clip(1e-12)
    correlation = (products - sums * sums.T / size) / np.sqrt(spread * spread.T)
    np.fill_diagonal(correlation, np.nan)
    return correlation, n


def parallel_analysis(scores: Scores, model: ItemModel) -> tuple[float, float, float]:
    """The largest eigenvalue of Q3, and its mean and maximum in data simulated from the fit with the same gaps."""
    rng = np.random.default_rng(0)
    scores, model = scores[:, model.is_scored], model.only(model.is_scored)
    scores = scores[np.sort(rng.permutation(len(scores))[:_MOST_SIMULATED_PEOPLE])]

    def largest_eigenvalue(responses: Scores) -> float:
        correlation = np.nan_to_num(q3(responses, model, posterior_moments(responses, model)[0])[0])
        return 1 + float(eigh(correlation, eigvals_only=True, subset_by_index=[len(correlation) - 1] * 2)[0])

    simulated = [
        largest_eigenvalue(np.where(scores == MISSING, scores, model.simulate(rng.normal(size=len(scores)), rng)))
        for _ in range(_SIMULATIONS)
    ]
    return largest_eigenvalue(scores), float(np.mean(simulated)), max(simulated)
