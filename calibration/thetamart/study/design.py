"""Turns the study's settings into a sample size for each lesson, or refuses them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from thetamart.errors import Refusal, require_known, some_of
from thetamart.settings import SampleSize, Settings, Sweep

_SMALLEST_SWEEP_SIZE = 100


@dataclass(frozen=True)
class Pool:
    """The usable people of one exam and main lesson."""

    exam_id: str
    track: str | None
    year: int | None
    attendance: int | None
    lesson_id: str
    lesson_name: str
    size: int


def study_sizes(pools: Sequence[Pool], settings: Settings) -> dict[Pool, int]:
    """One N for all lessons and years of a track. No lesson is dropped to make an N feasible."""
    rules = settings.study_sample_sizes
    if rules is None:
        return {}
    by_track = defaultdict(list)
    for pool in pools:
        by_track[pool.track or ""].append(pool)
    if not isinstance(rules, dict):
        rules = dict.fromkeys(by_track, rules)
    require_known("study_sample_sizes", "track", rules, by_track)
    require_known("study_exams", "current exam", settings.study_exams, [pool.exam_id for pool in pools])

    sizes: dict[Pool, int] = {}
    refusals = []
    for track, rule in rules.items():
        try:
            compared = _compared(track, by_track[track], set(settings.study_exams))
            sizes |= dict.fromkeys(compared, _sample_size(track, compared, rule, settings.min_persons))
        except Refusal as refusal:
            refusals.append(str(refusal))
    if refusals:
        raise Refusal("\n".join(refusals))
    return sizes


def sweep_sizes(pools: Sequence[Pool], sweep: Sweep | None) -> list[tuple[Pool, int]]:
    """By default, the lesson's latest exam at sizes that double from 100, and at its whole pool."""
    if sweep is None:
        return []
    require_known("study_sweep", "lesson", [sweep.lesson_id], [pool.lesson_id for pool in pools])
    own = [pool for pool in pools if pool.lesson_id == sweep.lesson_id]
    latest = max(pool.year or 0 for pool in own)
    chosen = [p for p in own if (p.exam_id == sweep.exam_id if sweep.exam_id else (p.year or 0) == latest)]
    if len(chosen) != 1:
        raise Refusal(f"study_sweep needs an exam_id, one of {some_of(pool.exam_id for pool in own)}.")
    (pool,) = chosen
    doubling = [size for power in range(20) if (size := _SMALLEST_SWEEP_SIZE << power) < pool.size]
    sizes = sorted(set(sweep.sample_sizes or [*doubling, pool.size]))
    if sizes[-1] > pool.size:
        raise Refusal(
            f"study_sweep asks for {sizes[-1]:,} people, and lesson {pool.lesson_id} of exam {pool.exam_id} "
            f"has {pool.size:,} usable ones. Ask for at most that."
        )
    return [(pool, size) for size in sizes]


def _compared(track: str, pools: list[Pool], named: set[str]) -> list[Pool]:
    by_year = defaultdict(list)
    for pool in pools:
        by_year[pool.year].append(pool)
    undated = {pool.exam_id for pool in by_year.pop(None, [])}
    if undated and (undated & named or not named & {pool.exam_id for pool in pools}):
        raise Refusal(
            f"The track {track} cannot be compared across years. These exams have no year: {some_of(sorted(undated))}. "
            "Give them one, or name the exams to compare in study_exams."
        )
    compared = []
    for year, own in sorted(by_year.items()):
        exams = sorted({pool.exam_id for pool in own})
        chosen = own if len(exams) == 1 else [pool for pool in own if pool.exam_id in named]
        if not chosen or len({pool.lesson_id for pool in chosen}) < len(chosen):
            raise Refusal(
                f"{track} has several exams in {year}: {some_of(exams)}. "
                "Name the ones to compare in study_exams, at most one for each lesson."
            )
        compared += chosen
    return compared


def _sample_size(track: str, pools: list[Pool], rule: SampleSize, fewest: int) -> int:
    feasible = min(pool.size for pool in pools)
    if isinstance(rule, int):
        size = rule
    elif rule == "max_feasible":
        size = max(feasible, fewest)
    else:
        stated = {pool.attendance for pool in pools if pool.year == pools[-1].year}
        if len(stated) > 1 or None in stated:
            raise Refusal(
                f"{track} has no single attendance in {pools[-1].year}. Fill in exams.attendance, or give a number."
            )
        size = stated.pop() or 0
    if size < fewest:
        raise Refusal(f"{track} cannot be sampled at N = {size:,}: a fit needs {fewest} people (min_persons).")
    if short := sorted((pool for pool in pools if pool.size < size), key=lambda pool: -pool.size):
        # The name comes last, where right-to-left text cannot reorder the numbers.
        lines = [f"  {pool.year}  {pool.size:>7,}  {_name(pool)}" for pool in short]
        n_lessons = len({pool.lesson_id for pool in pools})
        lessons = f"all {n_lessons} lessons" if n_lessons > 1 else "the lesson"
        remedy = (
            f"The largest N that keeps {lessons} is {feasible:,}. Set study_sample_sizes to that, or to max_feasible."
            if feasible >= fewest
            else f"A fit needs {fewest} people, so no N keeps every lesson. Deselect the smallest ones."
        )
        raise Refusal(
            "\n".join([f"{track} cannot be sampled at N = {size:,}: these have fewer usable people.", *lines, remedy])
        )
    return size


def _name(pool: Pool) -> str:
    return pool.lesson_id if pool.lesson_name == pool.lesson_id else f"{pool.lesson_id}  {pool.lesson_name}"
