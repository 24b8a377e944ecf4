"""Prints the differences between two runs. Student ids go only to a file."""

import json
from pathlib import Path

import pandas as pd
from rich.console import Console
from rich.text import Text

from thetamart.cli.terminal import plain_table
from thetamart.errors import Refusal, some_of
from thetamart.reports.exports import write_private
from thetamart.warehouse.differences import Differences, compare_runs
from thetamart.warehouse.releasing import list_runs
from thetamart.warehouse.session import Session

_MOST_ROWS = 8


def print_differences(session: Session, old: int | None, new: int | None, out: Path | None) -> None:
    old, new = _which(session, old, new)
    found, console = compare_runs(session, old, new), Console(markup=False, highlight=False)
    console.print(f"From run {old} to run {new}.")
    for title, lines in (
        ("Inputs", _inputs(found)),
        ("Settings", [f"{name}: {_brief(was)} -> {_brief(now)}" for name, (was, now) in found.settings.items()]),
        ("Parameters", _parameters(found)),
        ("Candidates", _candidates(found.candidates) + _ranks(found.ranks)),
    ):
        console.print(f"\n{title}" + ": no change" * (not lines), style="bold")
        for line in lines:
            console.print(line)
    people = {"Candidates": found.candidates, "Ranks": found.ranks}
    tables = {name: table.drop(columns="person_key") for name, table in people.items() if len(table)}
    if out:
        tables = tables or {"Candidates": found.candidates.drop(columns="person_key")}
        console.print(
            "\nEach candidate whose result differs, with their real id:", *write_private(out, tables), sep="\n"
        )
    elif tables:
        console.print("\nAdd --out changes.xlsx to see who they are.")


def _which(session: Session, old: int | None, new: int | None) -> tuple[int, int]:
    """By default, the published run and the latest held one, or else the published run and the one before it."""
    if old and new:
        return old, new
    runs = [run for run in list_runs(session) if run.state not in ("unfinished", "pruned")]
    published = next((run.run_id for run in runs if run.state == "published"), None)
    others = [old] if old else [run.run_id for run in runs if run.run_id != published]
    if not published or not others:
        raise Refusal("There is no published run and second run to compare. Give two of those in thetamart runs.")
    return min(published, others[0]), max(published, others[0])


def _brief(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _inputs(found: Differences) -> list[object]:
    lines: list[object] = []
    for row in found.inputs.to_dict("records"):
        counts = dict.fromkeys(f"{row[n]:,.0f}" for n in ("old_raw_rows", "new_raw_rows") if pd.notna(row[n]))
        change = "changed, or is prepared differently" if row["change"] == "changed" else f"is {row['change']}"
        lines.append(f"The {row['kind']} {row['name']} {change} ({' -> '.join(counts)} rows).")
    items = found.items[found.items["change"] == "changed"].fillna({"old_answer_key": "none", "new_answer_key": "none"})
    for row in items[items["old_answer_key"] != items["new_answer_key"]].to_dict("records"):
        lines.append(
            f"The key of {row['content_id']} in {row['exam_id']}: {row['old_answer_key']} -> {row['new_answer_key']}"
        )
    return lines


def _parameters(found: Differences) -> list[object]:
    lines: list[object] = []
    for change, own in found.items.groupby("change"):
        lines.append(f"{len(own):,} questions {change}, in {some_of(own['exam_id'].unique(), 4)}.")
    moved = found.items[found.items["change"] == "changed"]
    if len(moved):
        sizes = (moved["new_a"] - moved["old_a"]).abs().fillna(0) + (moved["new_b"] - moved["old_b"]).abs().fillna(0)
        table = plain_table(["exam", "largest changes"], ["a", "b"])
        for row in moved.loc[sizes.nlargest(_MOST_ROWS).index].to_dict("records"):
            values = (f"{row[f'old_{name}']:.3f} -> {row[f'new_{name}']:.3f}".replace("nan", "none") for name in "ab")
            table.add_row(Text(row["exam_id"]), Text(row["content_id"]), *values)
        lines.append(table)
    for row in found.links.query("change == 'changed'").head(_MOST_ROWS).to_dict("records"):
        was, now = (
            f"{row[f'{side}_slope']:.3f} theta {row[f'{side}_intercept']:+.3f}"
            if row[f"{side}_status"] == "linked"
            else row[f"{side}_status"]
            for side in ("old", "new")
        )
        lines.append(f"The link of {row['exam_id']}, {row['lesson_id']}: {was} -> {now}")
    for cohort, own in found.conversions.groupby("cohort"):
        moves = _moves(own, "measurement", "Conversions")
        lines.append(f"Cohort {cohort}: the tables of {own['subject'].nunique()} subjects differ. {moves}")
    return lines


def _candidates(candidates: pd.DataFrame) -> list[object]:
    lines: list[object] = []
    for (exam_id, lesson_id), own in candidates.groupby(["exam_id", "lesson_id"]):
        lines.append(f"Exam {exam_id}, lesson {lesson_id}: {_counts(own)}")
        lines += [f"  {line}" for line in (_moves(own, "theta", "Abilities"), _moves(own, "score", "Scores")) if line]
        levels = own.loc[own["change"] == "changed", ["old_level", "new_level"]].fillna("no level")
        for (was, now), group in levels[levels["old_level"] != levels["new_level"]].groupby(["old_level", "new_level"]):
            lines.append(f"  Level {was} -> {now}: {len(group):,}")
    return lines


def _ranks(ranks: pd.DataFrame) -> list[object]:
    lines: list[object] = []
    for cohort, own in ranks.groupby("cohort"):
        lines.append(f"Cohort {cohort}: {_counts(own)}")
        lines += [
            f"  {line}" for line in (_moves(own, "aggregate", "Aggregates"), _moves(own, "rank", "Ranks")) if line
        ]
    return lines


def _counts(changes: pd.DataFrame) -> str:
    return ", ".join(f"{(changes['change'] == kind).sum():,} {kind}" for kind in ("changed", "added", "removed")) + "."


def _moves(changes: pd.DataFrame, column: str, title: str) -> str:
    moves = (changes[f"new_{column}"] - changes[f"old_{column}"]).dropna()
    moves = moves[moves != 0]
    if moves.empty:
        return ""
    span = f"from {moves.min():+.3g} to {moves.max():+.3g}"
    return f"{title}: {len(moves):,} move, by {moves.abs().mean():.3g} on average, {span}."
