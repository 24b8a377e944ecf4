"""Reported scores, their levels and their percentiles."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from thetamart.irt.matrix import Floats
from thetamart.options import ReportingScale


@dataclass(frozen=True)
class Reporter:
    """A reporting scale, behind the link that leads to it from one exam's own scale."""

    scale: ReportingScale
    link_slope: float = 1.0
    link_intercept: float = 0.0

    def scores(self, theta: Floats) -> Floats:
        """Rounded to the step with halves upwards, and then bounded."""
        scale = self.scale
        exact = scale.intercept + scale.slope * (self.link_slope * theta + self.link_intercept)
        return np.clip((np.floor(exact / scale.step + 0.5) * scale.step).round(9), scale.lowest, scale.highest)

    def results(self, abilities: pd.DataFrame, norm_theta: Floats) -> pd.DataFrame:
        """Levels and percentiles follow the reported score, so that equal scores never differ in either."""
        scores, norms = (
            self.scores(abilities["theta"].to_numpy()),
            np.sort(self.scores(norm_theta[~np.isnan(norm_theta)])),
        )
        cuts = sorted(self.scale.cuts, key=self.scale.cuts.__getitem__)
        reached = np.searchsorted([self.scale.cuts[level] for level in cuts], scores, side="right")
        below_and_tied = np.searchsorted(norms, scores, side="left") + np.searchsorted(norms, scores, side="right")
        results = pd.DataFrame({
            "score": scores,
            "score_se": abilities["theta_se"].to_numpy() * self.link_slope * self.scale.slope,
            "level": np.array([self.scale.lowest_level if cuts else None, *cuts], dtype=object)[reached],
            "percentile": 50 * below_and_tied / max(len(norms), 1),
        })  # fmt: skip
        return results.where(results["score"].notna(), axis=0)
