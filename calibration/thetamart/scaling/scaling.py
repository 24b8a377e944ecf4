"""The scaling of one cohort: its conversion tables, and the evidence for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from thetamart.errors import NotEstimable
from thetamart.options import RankingOptions, ScalingOptions
from thetamart.scaling import evidence
from thetamart.scaling.connection import Unscaled
from thetamart.scaling.conversions import conversion_table, convert
from thetamart.scaling.marks import Marks
from thetamart.scaling.model import Instrument
from thetamart.scaling.passes import Pass, both_passes, needed_students, weak_after_editing
from thetamart.scaling.ranking import Ranking, rank_students

PASSES = ("unedited", "edited")
_NO_CONVERSIONS = pd.DataFrame(columns=["subject", "mark", "measurement"])


@dataclass(frozen=True)
class CohortScaling:
    """Without two subjects that can be scaled together, there are no passes and no instrument."""

    marks: Marks
    options: ScalingOptions
    passes: dict[str, Pass]
    unscaled: dict[int, Unscaled]
    conversions: pd.DataFrame
    instrument: Instrument | None

    @classmethod
    def of(cls, marks: Marks, options: ScalingOptions) -> "CohortScaling":
        passes, unscaled = both_passes(marks, options)
        if passes is None:
            return cls(marks, options, {}, unscaled, _NO_CONVERSIONS, None)
        return cls(
            marks, options, dict(zip(PASSES, passes, strict=True)), unscaled, *conversion_table(*passes, options)
        )

    @cached_property
    def subjects(self) -> pd.DataFrame:
        marks, scaled = self.marks, Unscaled("scaled", "Enough students tie it to the other subjects.")
        empty = Unscaled("too_few_students", "Nobody has a mark in it.")
        outcomes = [self.unscaled.get(n, scaled if n in marks.positions else empty) for n in range(len(marks.subjects))]
        table = pd.DataFrame(outcomes, marks.subjects.rename("subject"))
        return table.assign(
            max_mark=marks.max_marks,
            n_students=np.bincount(marks.subject, minlength=len(table)),
            kelly_adjustment=evidence.kelly_adjustments(self.passes["unedited"].marks) if self.passes else np.nan,
        ).join(evidence.descriptives(marks, convert(marks, self.conversions)["measurement"].to_numpy()))

    @cached_property
    def class_intervals(self) -> pd.DataFrame:
        return _by_pass({name: found.residuals.class_intervals() for name, found in self.passes.items()})

    @cached_property
    def parameters(self) -> pd.DataFrame:
        intervals = self.class_intervals
        return _by_pass({
            name: evidence.parameter_table(found, intervals[intervals["stage"] == name]).reset_index()
            for name, found in self.passes.items()
        })  # fmt: skip

    @cached_property
    def pairs(self) -> pd.DataFrame:
        if not self.passes:
            nothing = self.marks.only(self.marks.subject < 0)
            return evidence.pair_table(self.marks, nothing, nothing, {})
        first, edited = self.passes.values()
        return evidence.pair_table(self.marks, first.marks, edited.marks, edited.estimate.subjects)

    @property
    def reliability(self) -> dict[str, float]:
        return {name: found.residuals.reliability for name, found in self.passes.items()}

    def rank(self, groups: Mapping[str, str], options: RankingOptions) -> Ranking:
        return rank_students(
            self.marks, self.conversions, self.instrument.error_sd if self.instrument else 0, groups, options
        )

    def sensitivity(self, groups: Mapping[str, str], options: RankingOptions) -> pd.DataFrame:
        """How far measurements and ranks move under other editing cuts. A cut that fails gets an empty row.

        Each cut stretches the logit by another factor, so its measurements are first given the same mean and SD.
        """
        rows, usual = [], self.rank(groups, options)
        for cut in self.options.compared_cuts if self.passes else ():
            row: dict[str, object] = {"editing_cut": cut}
            if (table := self._conversions_at(cut)) is not None:
                other = rank_students(self.marks, table, 0, groups, options)
                was, now = (ranking.measurements["measurement"] for ranking in (usual, other))
                shifts = ((now - now.mean()) * was.std() / now.std() + was.mean() - was).abs()
                moves = (other.students["rank"] - usual.students["rank"]).abs().astype(float).dropna()
                row |= {"mean_shift": shifts.mean(), "largest_shift": shifts.max()}
                if len(moves):
                    row |= {
                        "median_rank_move": moves.median(),
                        "rank_move_95": moves.quantile(0.95),
                        "largest_rank_move": moves.max(),
                    }
            rows.append(row)
        return pd.DataFrame(rows)

    def _conversions_at(self, cut: float | None) -> pd.DataFrame | None:
        first, options = self.passes["unedited"], self.options
        edited = first.edited(cut)
        if weak_after_editing(edited, first.marks, needed_students(self.marks, options), options.components):
            return None
        try:
            return conversion_table(
                first, Pass.on(edited, options.components, errors=False) if cut else first, options
            )[0]
        except NotEstimable:
            return None


def _by_pass(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return (
        pd.concat(tables, names=["stage", None]).reset_index("stage").reset_index(drop=True)
        if tables
        else pd.DataFrame()
    )
