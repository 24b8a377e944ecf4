"""A linear change of scale with its errors, in a form that survives chaining."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from scipy.special import stdtrit

from thetamart.irt.matrix import Floats
from thetamart.linking.forms import Form

# What an error comes from: ("anchor", content id), ("origin", exam), ("unit", exam), and so on.
Source: TypeAlias = tuple[str, str]


@dataclass(frozen=True)
class Transformation:
    """theta' = slope * theta + intercept.

    Each independent source of error moves (slope, intercept) by a vector, at one SD. Along a chain the
    vectors of one source add before they are squared, so an anchor or a year that two steps share cancels.
    """

    slope: float = 1.0
    intercept: float = 0.0
    errors: Mapping[Source, Floats] = field(default_factory=dict)

    def then(self, outer: "Transformation") -> "Transformation":
        errors = {source: outer.slope * vector for source, vector in self.errors.items()}
        for source, (by_slope, by_intercept) in outer.errors.items():
            own = np.array([by_slope * self.slope, by_slope * self.intercept + by_intercept])
            errors[source] = errors.get(source, 0) + own
        return Transformation(outer.slope * self.slope, outer.slope * self.intercept + outer.intercept, errors)

    def with_sampling(self, new: Form, base: Form) -> "Transformation":
        """Adds what no choice of anchors can show: each scale's origin and unit are those of a sample."""
        errors = dict(self.errors)
        for form, by_origin, by_unit in (
            (new, (0, self.slope), (self.slope, 0)),
            (base, (0, -1), (-self.slope, -self.intercept)),
        ):
            errors["origin", form.name] = np.array(by_origin) * form.ability_sd / np.sqrt(form.n_persons)
            errors["unit", form.name] = np.array(by_unit) * (not form.is_rasch) / np.sqrt(2 * form.n_persons)
        return Transformation(self.slope, self.intercept, errors)

    def without_sampling(self, name: str) -> "Transformation":
        """A question's or a person's linked value does not depend on who else sat their exam."""
        errors = {source: v for source, v in self.errors.items() if source not in (("origin", name), ("unit", name))}
        return Transformation(self.slope, self.intercept, errors)

    @property
    def covariance(self) -> Floats:
        vectors = np.reshape(list(self.errors.values()), (-1, 2))
        return np.asarray(vectors.T @ vectors)

    def variance_at(self, theta: float) -> float:
        return float([theta, 1] @ self.covariance @ [theta, 1])

    def margin(self, theta: float, variance: float) -> float:
        """Half of a 95% interval. The anchors' part of the variance has few degrees of freedom (Satterthwaite)."""
        parts = [(vector @ [theta, 1]) ** 2 for (kind, _), vector in self.errors.items() if kind == "anchor"]
        share = sum(parts) / variance if variance else 0.0
        freedom = max((len(parts) - 1) / share**2, 2) if share else np.inf
        return float(stdtrit(freedom, 0.975) * np.sqrt(variance))


def jackknife(names: Iterable[str], without_each: Floats) -> dict[Source, Floats]:
    """From the constants with each anchor left out: (anchors, 2)."""
    vectors = (without_each - without_each.mean(axis=0)) * np.sqrt(1 - 1 / len(without_each))
    return {("anchor", name): vector for name, vector in zip(names, vectors, strict=True)}
