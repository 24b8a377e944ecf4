"""What the page shows of each cohort's scaling."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

from thetamart.reports.plots import Plot, round_ticks
from thetamart.reports.results import MarkResults, records
from thetamart.scaling.model import COMPONENTS, Instrument, Subject

_INTERVAL = 5
_EQUIVALENTS = range(10, 100, 10)
_INSTRUMENT_MARKS = (5, 20, 50)


def cohorts(results: MarkResults) -> list[dict[str, Any]]:
    found = records(results.cohorts)
    for cohort in found:
        subjects, parameters, conversions, intervals, pairs, cuts, standing = (
            frame[frame["cohort"] == cohort["cohort"]]
            for frame in (
                results.subjects,
                results.parameters,
                results.conversions,
                results.intervals,
                results.pairs,
                results.cuts,
                results.standing,
            )
        )
        cohort |= {"subjects": records(subjects), "cuts": records(cuts), "standing": records(standing)[0]}
        cohort["latent"] = [_mean_of_pairs(pairs, f"latent_correlation{name}") for name in ("", "_edited")]
        cohort["equivalents"], cohort["error_plot"] = list(_EQUIVALENTS), None
        if conversions.empty:
            continue
        instrument = Instrument(cohort["instrument_delta"], cohort["instrument_spread"])
        cohort["error_plot"] = _error_plot(instrument)
        for subject in cohort["subjects"]:
            if subject["status"] == "scaled":
                own = (frame[frame["subject"] == subject["subject"]] for frame in (parameters, conversions, intervals))
                subject |= _subject(subject["max_mark"], *own)
                shared = pairs[(pairs[["subject", "other_subject"]] == subject["subject"]).any(axis=1)]
                subject["pairs"] = records(shared.dropna(subset="correlation").nlargest(5, "n_students"))
    return found


def _mean_of_pairs(pairs: pd.DataFrame, column: str) -> float | None:
    known = pairs.dropna(subset=column)
    return float(np.average(known[column], weights=known["n_students"])) if len(known) else None


def _subject(max_mark: int, *tables: pd.DataFrame) -> dict[str, Any]:
    parameters, conversions, intervals = tables
    passes, marks = {row["stage"]: row for row in records(parameters)}, conversions["mark"]
    curves = {}
    for name, row in passes.items():
        model, dots = Subject(max_mark, np.array([row[c] for c in COMPONENTS])), intervals[intervals["stage"] == name]
        reach = np.ptp(dots["beta"]) / 3
        ticks = round_ticks([dots["beta"].min() - reach, dots["beta"].max() + reach])
        plot, beta = Plot(ticks, round_ticks([0, max_mark], 5)), np.linspace(ticks[0], ticks[-1], 50)
        curves[name] = {"plot": plot, "line": plot.line(beta, model.moments(beta)[0]), "dots": records(dots)}

    percent, n = 100 * marks / max_mark, conversions["n_students"]
    values = {"before": percent.clip(upper=99.9)[n > 0], "after": conversions["measurement"][n > 0]}
    ticks = round_ticks([0, 100, *values["after"]], 8)
    edges = np.arange(ticks[0], ticks[-1] + 1, _INTERVAL)
    counts = {name: np.histogram(own, edges, weights=n[n > 0])[0] for name, own in values.items()}
    plot = Plot(ticks, round_ticks([0, *counts["before"], *counts["after"]], 5))
    steps = {name: plot.line(edges.repeat(2), np.r_[0, own.repeat(2), 0]) for name, own in counts.items()}

    supported = marks[~conversions["is_extrapolated"].astype(bool)]
    equivalent = np.interp(_EQUIVALENTS, conversions["measurement"], marks, left=np.nan, right=np.nan)
    return {
        "passes": passes,
        "curves": curves,
        "distribution": {"plot": plot, **steps},
        "supported": (supported.min(), supported.max()),
        "equivalents": [(mark, not supported.min() <= mark <= supported.max()) for mark in equivalent],
    }


def _error_plot(instrument: Instrument) -> dict[str, Any]:
    """The marks that the instrument would give students of three abilities, beside the Gaussian."""
    marks, model = np.arange(66.0), instrument.as_subject
    beta = instrument.delta + (np.array(_INSTRUMENT_MARKS) - 50) * instrument.spread
    shares, fine = 100 * model.probabilities(beta)[:, : len(marks)], np.linspace(0, marks[-1], 200)
    plot = Plot(round_ticks(marks, 7), round_ticks([0, shares.max()], 5))
    return {
        "plot": plot,
        "measurements": _INSTRUMENT_MARKS,
        "gaussians": [plot.line(fine, 100 * norm.pdf(fine, mean, instrument.error_sd)) for mean in _INSTRUMENT_MARKS],
        "dots": [(x, y) for row in shares for x, y in zip(marks, row, strict=True) if y > 0.05],
    }
