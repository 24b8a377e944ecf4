"""Every setting of a build, with its default. In dbt, the setting NAME is the var thetamart__NAME."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, PositiveInt, field_validator, model_validator

from thetamart.errors import Refusal
from thetamart.inputs import INPUTS, NO_MARK, OPTIONAL_INPUTS
from thetamart.options import (
    ONE_OR_MORE,
    EstimationOptions,
    FitOptions,
    LinkOptions,
    ModelName,
    Options,
    RankingOptions,
    ReportingScale,
    ReviewOptions,
    ScalingOptions,
    Text,
    Texts,
)

PREFIX = "thetamart__"
_SHAPE_NO_RESULT = ("hold_publication", "identity_role", "reader_role", "scheduler", "source_version", "workers")
Status = Literal["correct", "wrong", "partial", "omitted", "not_reached", "not_presented"]
STATUSES: tuple[Status, ...] = get_args(Status)
Treatment = Literal["wrong", "missing"]
SampleSize: TypeAlias = int | Literal["attendance", "max_feasible"]


Roles = Annotated[list[str] | None, ONE_OR_MORE]


class Scoring(Options):
    """What unanswered questions count as. In scores they are wrong, so that skipping does not pay."""

    omitted_in_calibration: Treatment = "wrong"
    not_reached_in_calibration: Treatment = "missing"
    omitted_in_scores: Treatment = "wrong"
    not_reached_in_scores: Treatment = "wrong"


class Sweep(Options):
    """One lesson, fitted at several sample sizes."""

    lesson_id: Text
    exam_id: Text | None = None
    sample_sizes: list[PositiveInt] | None = None


class Decision(Options):
    """A user's ruling on one question of one exam."""

    exam_id: Text
    content_id: Text
    exclude: bool = False
    key: Text | None = None
    reason: Text = Field(min_length=1)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.exclude == bool(self.key):
            raise ValueError("give either exclude: true or a new key")
        return self


class PopulationRule(Options):
    """Only students with one of these values are calibrated. With `exclude`, all but them are."""

    attribute: Text
    values: Texts = Field(min_length=1)
    exclude: bool = False
    exams: Texts = Field(default_factory=list)  # all, if empty


class LinkDesign(Options):
    """What a user knows about how exams were given, which no data can show."""

    design: Literal["common_persons", "equivalent_groups"]
    exams: list[Text] = Field(min_length=2)
    lessons: list[Text] = Field(default_factory=list)  # all, if empty

    @property
    def pairs(self) -> Iterable[tuple[str, str]]:
        return combinations(self.exams, 2)


class Settings(EstimationOptions):
    # The dbt project reads these while it parses.
    source_schema: str = "raw"
    input_tables: dict[str, str] = Field(default_factory=dict)
    input_models: dict[str, str] = Field(default_factory=dict)
    results_schema: str | None = None
    loaded_at_column: str | None = None
    freshness: dict[Literal["warn_after", "error_after"], dict[Literal["count", "period"], int | str]] | None = None

    ignored_inputs: list[str] = Field(default_factory=list)
    source_version: Text | None = None

    status_codes: dict[Text, Status] = Field(default_factory=dict, validate_default=True)
    absent_means: Literal["omitted", "not_presented"] | None = None
    score_by: Literal["key", "status"] | None = None
    allow_orphans: bool = False
    repeat_sittings: Literal["first", "last"] | None = None
    quarantine: dict[Text, Annotated[Text, Field(min_length=1)]] = Field(default_factory=dict)
    expectations_dir: str | None = None
    question_decisions: list[Decision] = Field(default_factory=list)

    model: ModelName | dict[Text, ModelName] = "2pl"
    scoring: Scoring = Scoring()
    abilities: Literal["eap", "wle"] = "eap"
    calibration_population: Annotated[list[PopulationRule], ONE_OR_MORE] = Field(default_factory=list)
    review: ReviewOptions = ReviewOptions()

    study_sample_sizes: SampleSize | dict[Text, SampleSize] | None = None
    study_replicates: int = Field(default=20, ge=1, le=1000)
    study_seed: int = Field(default=0, ge=0, lt=2**63)
    study_exams: list[Text] = Field(default_factory=list)
    study_sweep: Sweep | None = None

    link_method: Literal["stocking_lord", "haebara", "mean_mean", "mean_sigma", "concurrent"] = "stocking_lord"
    link_base: Texts = Field(default_factory=list)
    link_designs: list[LinkDesign] = Field(default_factory=list)
    linking: LinkOptions = LinkOptions()

    absent_marks: Texts = Field(default_factory=list, validate_default=True)
    scaling: ScalingOptions = ScalingOptions()
    ranking: RankingOptions = RankingOptions()

    reporting: Annotated[list[ReportingScale], ONE_OR_MORE] = Field(default_factory=list)
    hold_publication: bool = False

    workers: PositiveInt | None = None
    scheduler: str | None = None

    reader_role: Roles = None
    identity_role: Roles = None
    min_group_size: int = Field(default=10, ge=1)

    @field_validator("status_codes")
    @classmethod
    def _with_our_own_names(cls, codes: dict[str, Status]) -> dict[str, Status]:
        return {status: status for status in STATUSES} | codes

    @field_validator("absent_marks")
    @classmethod
    def _with_the_usual_words(cls, codes: list[str]) -> list[str]:
        return sorted({*NO_MARK, *(code.strip().lower() for code in codes)})

    @field_validator("study_sample_sizes", mode="before")
    @classmethod
    def _are_sizes(cls, given: object) -> object:
        """One plain message, where pydantic would give one for each member of the union."""
        for size in given.values() if isinstance(given, dict) else [given] * (given is not None):
            if type(size) is not int and size not in ("attendance", "max_feasible"):
                raise ValueError(f"{size} is not a whole number, attendance or max_feasible")
        return given

    @field_validator("model", mode="before")
    @classmethod
    def _are_models(cls, given: object) -> object:
        _require_known(map(str, given.values() if isinstance(given, dict) else [given]), list(get_args(ModelName)))
        return given

    @field_validator("question_decisions")
    @classmethod
    def _rule_once(cls, given: list[Decision]) -> list[Decision]:
        if len({(decision.exam_id, decision.content_id) for decision in given}) < len(given):
            raise ValueError("a question has two decisions")
        return given

    @field_validator("input_tables", "input_models")
    @classmethod
    def _name_inputs(cls, given: dict[str, str]) -> dict[str, str]:
        _require_known(given, list(INPUTS))
        return given

    @field_validator("ignored_inputs")
    @classmethod
    def _name_optional_inputs(cls, given: list[str]) -> list[str]:
        _require_known(given, OPTIONAL_INPUTS)
        return given

    @classmethod
    def from_vars(cls, variables: Mapping[str, object]) -> Self:
        for name in variables:
            stem = name.lower().removeprefix("thetamart").strip("_.-")
            if name.lower().startswith("thetamart") and stem in cls.model_fields and name != PREFIX + stem:
                raise Refusal(f"The var {name} is not a setting. Did you mean {PREFIX}{stem}?")
        return cls.checked({k.removeprefix(PREFIX): v for k, v in variables.items() if k.startswith(PREFIX)})

    def dropped_from(self, earlier: "Settings") -> list[str]:
        """The settings that shaped the earlier results, and are now back at their defaults."""
        defaults = Settings()
        return [
            name
            for name, value in earlier
            if name not in _SHAPE_NO_RESULT and value != getattr(self, name) == getattr(defaults, name)
        ]

    def fit_options(self, lesson_id: str) -> FitOptions:
        models = self.model if isinstance(self.model, dict) else {"default": self.model}
        shared = {name: getattr(self, name) for name in EstimationOptions.model_fields}
        return FitOptions(model=models.get(lesson_id, models.get("default", "2pl")), **shared)

    @property
    def has_part_marks(self) -> bool:
        return any(
            self.fit_options(name).has_part_marks for name in (self.model if isinstance(self.model, dict) else [""])
        )

    @property
    def unread_inputs(self) -> list[str]:
        return [*self.ignored_inputs, *["requests.started_at"] * (self.repeat_sittings is None)]

    @property
    def calibration(self) -> dict[str, object]:
        """The settings that change a fit or a score."""
        return self.model_dump(
            mode="json",
            include={*EstimationOptions.model_fields, "model", "scoring", "abilities", "calibration_population"},
        )

    @property
    def review_cuts(self) -> ReviewOptions:
        """DIF shows figures by group, so it never compares groups that are too small to be shown."""
        return self.review.model_copy(update={"dif_min_group": max(self.review.dif_min_group, self.min_group_size)})

    @property
    def preparation(self) -> dict[str, object]:
        """The settings that change what SQL prepares. They are part of every exam's fingerprint."""
        return self.model_dump(
            mode="json",
            include={"status_codes", "absent_means", "score_by", "allow_orphans", "absent_marks", "repeat_sittings"},
        )


def _require_known(given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"{name} is not one of {', '.join(known)}")
