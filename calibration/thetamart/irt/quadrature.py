"""The grid on which ability is integrated out."""

from dataclasses import dataclass

import numpy as np

from thetamart.irt.matrix import Floats

REACH = 7.0


@dataclass(frozen=True)
class Grid:
    """Equally spaced nodes on [-REACH, REACH] with standard normal weights."""

    nodes: Floats
    log_weights: Floats

    @classmethod
    def with_spacing(cls, spacing: float) -> "Grid":
        nodes = np.linspace(-REACH, REACH, 2 * int(np.ceil(REACH / spacing)) + 1)
        log_density = -0.5 * nodes**2
        return cls(nodes, log_density - np.log(np.exp(log_density).sum()))

    @property
    def spacing(self) -> float:
        return float(self.nodes[1] - self.nodes[0])


def sufficient_spacing(test_information: float, steepest_slope: float) -> float:
    """The widest spacing h that integrates a posterior to about 1e-7.

    On an even grid the relative error is about exp(-2 pi^2 sd^2 / h^2) for a posterior of that SD,
    and exp(-2 pi^2 / (a h)) for a logistic curve of slope a.
    """
    return min(0.35, 1.1 / float(np.sqrt(1 + test_information)), 1.2 / max(steepest_slope, 1))


def normalise(log_joint: Floats) -> tuple[Floats, Floats]:
    """Rows of log p(x, theta) become posteriors, in place. Also returns each row's log p(x)."""
    # On rows this short, argmax and a product are three times quicker than max and sum.
    peak = log_joint[np.arange(len(log_joint)), log_joint.argmax(axis=1)]
    log_joint -= peak[:, None]
    # The floor is far below rounding error, and keeps out subnormal numbers, which are slow.
    posterior = np.exp(log_joint.clip(-60.0, 0.0, out=log_joint), out=log_joint)
    total = posterior @ np.ones(posterior.shape[1])
    posterior *= (1 / total)[:, None]
    return posterior, peak + np.log(total)
