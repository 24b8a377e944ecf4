"""The options of a fit, shared by the Python API and the dbt settings."""

from collections.abc import Mapping
from difflib import get_close_matches
from math import inf
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveFloat, ValidationError, model_validator

from thetamart.errors import Refusal

# Part of every fit's identity. Raise it with any change that moves an estimate, a label, a score or a flag.
ESTIMATOR_VERSION = 1

ModelName = Literal["rasch", "2pl", "3pl", "pcm", "gpcm"]
PART_MARK_MODELS = ("pcm", "gpcm")


def _as_text(value: object) -> object:
    """YAML reads 1 and true as a number and a boolean. PostgreSQL gives them as '1' and 'true'."""
    return str(value).lower() if isinstance(value, bool | int | float) else value


Text = Annotated[str, BeforeValidator(_as_text)]
ONE_OR_MORE = BeforeValidator(lambda given: given if given is None or isinstance(given, list | tuple) else [given])
Texts = Annotated[list[Text], ONE_OR_MORE]


class Options(BaseModel):
    """Immutable values that reject unknown names."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _suggest_spelling(cls, given: object) -> object:
        for name in given if isinstance(given, Mapping) else ():
            if name not in cls.model_fields:
                close = get_close_matches(str(name), cls.model_fields, n=1)
                hint = f"Did you mean {close[0]}?" if close else f"Known: {', '.join(cls.model_fields)}."
                raise ValueError(f"there is no setting named {name}. {hint}")
        return given

    @classmethod
    def checked(cls, given: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            faults = (
                ": ".join(filter(None, [".".join(map(str, e["loc"])), e["msg"].removeprefix("Value error, ")]))
                for e in error.errors()
            )
            raise Refusal("The settings are not valid:\n  " + "\n  ".join(faults)) from None


class Prior(Options):
    """Independent normal priors on every slope and intercept. The defaults are the weak prior."""

    slope_mean: float = 1.0
    slope_sd: float = Field(default=2.0, gt=0)
    intercept_mean: float = 0.0
    intercept_sd: float = Field(default=5.0, gt=0)


def _named_prior(given: object) -> object:
    if not isinstance(given, str):
        return given
    if given not in ("weak", "none"):
        raise ValueError(f"give weak, none, or numbers for {', '.join(Prior.model_fields)}")
    return Prior() if given == "weak" else None


class StabilityCuts(Options):
    """An estimate is stable up to the first standard error, and unreliable above the second."""

    a_se: tuple[float, float] = (0.25, 0.5)
    b_se: tuple[float, float] = (0.3, 1.0)
    steepest_slope: float = Field(default=5.0, gt=0)


class GuessingPrior(Options):
    """A normal prior on the logit of the 3PL's c. Easy questions say almost nothing about c without it."""

    centre: float = Field(default=0.2, gt=0, lt=1)
    logit_sd: float = Field(default=0.5, gt=0)


class EstimationOptions(Options):
    """All options of a fit but its model."""

    guessing_prior: GuessingPrior = GuessingPrior()
    prior: Annotated[Prior | None, BeforeValidator(_named_prior)] = Prior()
    min_persons: int = Field(default=30, ge=2)
    # Two questions have three free proportions, which cannot determine four parameters.
    min_items: int = Field(default=3, ge=3)
    min_item_responses: int = Field(default=10, ge=2)
    max_iterations: int = Field(default=500, ge=1)
    stability_cuts: StabilityCuts = StabilityCuts()


class FitOptions(EstimationOptions):
    model: ModelName = "2pl"

    @property
    def has_part_marks(self) -> bool:
        return self.model in PART_MARK_MODELS

    @property
    def shares_slope(self) -> bool:
        return self.model in ("rasch", "pcm")


class ReviewOptions(Options):
    """The cuts of the review's screens. Each needs both significance and size."""

    false_discovery_rate: float = Field(default=0.05, gt=0, lt=1)
    key_z: float = Field(default=2.33, ge=0)
    weak_slope: float = 0.3
    rmsd: float = Field(default=0.04, ge=0)
    q3_excess: float = Field(default=0.2, ge=0)
    eigenvalue_ratio: float = Field(default=1.2, ge=1)
    person_fit: float = -2.33
    dif_min_group: int = Field(default=50, ge=2)
    dif_delta_r2: float = Field(default=0.035, ge=0)
    dif_purify: bool = False
    dif_reference: dict[Text, Text] = Field(default_factory=dict)


class LinkOptions(Options):
    """What a link needs, and when an anchor has drifted."""

    min_anchors: int = Field(default=5, ge=3)
    min_anchor_share: float = Field(default=0.2, ge=0, le=1)
    drift_rmsd: float = Field(default=0.06, ge=0)
    drift_alpha: float = Field(default=0.05, gt=0, lt=1)
    max_drifted_share: float = Field(default=0.25, ge=0, le=1)
    excluded_anchors: list[Text] = Field(default_factory=list)
    min_common_persons: int = Field(default=100, ge=30)


class FixedInstrument(Options):
    """measurement = 50 + (beta - delta) / spread"""

    delta: float
    spread: float = Field(gt=0)


Cut = Annotated[PositiveFloat | None, BeforeValidator(lambda given: None if given == "none" else given)]


class ScalingOptions(Options):
    """How a cohort's conversion tables are made."""

    editing_cut: Cut = 0.85
    compared_cuts: list[Cut] = [0.7, 1.0, 1.5, None]
    components: int = Field(default=4, ge=2, le=4)
    min_linked_students: int = Field(default=100, ge=10)
    instrument: FixedInstrument | None = None


class RankingOptions(Options):
    """Who is eligible, and which of their measurements count."""

    best_of: int = Field(default=4, ge=1)
    required_groups: list[Text] | None = None  # all that the subjects declare, if unset
    required_counts: bool = False


class ReportingScale(Options):
    """score = intercept + slope * theta, rounded to the step and then bounded."""

    intercept: float = 500
    slope: float = Field(default=100, gt=0)
    step: float = Field(default=1, gt=0)
    lowest: float | None = None
    highest: float | None = None
    cuts: dict[Text, float] = Field(default_factory=dict)  # the least score of each level
    lowest_level: Text = "below"
    linked: bool = False
    exams: Texts = Field(default_factory=list)  # all, if empty
    lessons: Texts = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        lowest, highest = (
            (-inf if self.lowest is None else self.lowest),
            (inf if self.highest is None else self.highest),
        )
        if lowest >= highest:
            raise ValueError("lowest must be under highest")
        if len(set(self.cuts.values())) < len(self.cuts) or not all(lowest < c <= highest for c in self.cuts.values()):
            raise ValueError("the cuts must differ, and lie above lowest and up to highest")
        if self.lowest_level in self.cuts:
            raise ValueError(f"the lowest_level {self.lowest_level} has a cut")
        return self

    def covers(self, exam_id: str, lesson_id: str) -> bool:
        return exam_id in (self.exams or [exam_id]) and lesson_id in (self.lessons or [lesson_id])
