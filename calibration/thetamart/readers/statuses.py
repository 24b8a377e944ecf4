"""Decides what each value in a file of responses means, and refuses columns that are no questions."""

import re

import numpy as np

from thetamart.errors import Refusal
from thetamart.irt.matrix import MAX_SCORE, Floats
from thetamart.readers.layouts import Answers
from thetamart.readers.loads import LoadOptions
from thetamart.readers.spelling import as_answer, as_name
from thetamart.settings import STATUSES

_SCORES = {
    "1": "correct",
    "true": "correct",
    "right": "correct",
    "0": "wrong",
    "false": "wrong",
    "incorrect": "wrong",
}
_UNANSWERED = ("omitted", "not_reached", "not_presented")
# Coded 0 and 1, these cannot be told from a question by their values.
ATTRIBUTES = re.compile(
    r"(is_)?(gender|sex|female|male|group|class|school|booklet|form|version|grade|age|year|cohort|weight|"
    r"total|total_score|score|sum|pass|passed|absent|present|treatment|treat|جنسیت)"
)


def declared_codes(options: LoadOptions) -> dict[str, str]:
    return {as_answer(code): status for status in _UNANSWERED for code in getattr(options, status)}


def part_marks(answers: Answers, codes: dict[str, str], options: LoadOptions) -> Floats:
    """Each value as a score, or NaN. Scores above 1 count only if --max-score or a part-mark model allows them."""
    points = np.array([float(v) if v.isdecimal() and v not in codes else np.nan for v in answers.values])
    most = options.max_score or 1
    if options.part_marks and not options.max_score:
        # Scores rise in small steps, and most questions have a similar range. A code or a total stands apart.
        typical = np.median(np.nan_to_num(points)[answers.cells].max(axis=0))
        used = np.unique(points[points <= min(MAX_SCORE, 2 * typical + 2)])
        most = int(min([*used[:-1][np.diff(used) > 2], used.max(initial=1)]))
    return np.where(points <= most, points, np.nan)


def statuses_of_scores(answers: Answers, codes: dict[str, str], points: Floats) -> list[str | None]:
    """The status of each value of a file that has no key. Which scores are partial depends on the question."""
    known = _SCORES | {status: status for status in STATUSES}
    statuses = [codes.get(v) or known.get(v.lower().replace(" ", "_")) for v in answers.values]
    statuses = [status or ("correct" if score > 1 else None) for status, score in zip(statuses, points, strict=True)]
    is_unknown = np.array([status is None for status in statuses])[answers.cells] & (answers.cells > 0)
    if is_unknown.any():
        raise Refusal(_explain_unknown(answers, is_unknown, points))
    for name in answers.questions:
        if ATTRIBUTES.fullmatch(as_name(name)):
            raise Refusal(
                f"The column {name} looks like a fact about students, not a question. Use --groups {name} or "
                f"--ignore {name}. If it is a question, rename it."
            )
    return statuses


def _explain_unknown(answers: Answers, is_unknown: np.ndarray, points: Floats) -> str:
    share = is_unknown.sum(axis=0) / np.maximum((answers.cells > 0).sum(axis=0), 1)
    # Strange values in most columns are codes, options or marks. In a few, the columns are no questions.
    is_other_column = (share > 0.5) & (np.mean(share > 0) <= 0.5)
    question = int(np.argmax(is_other_column if is_other_column.any() else share > 0))
    row, name = int(is_unknown[:, question].argmax()), answers.questions[question]
    value = answers.values[answers.cells[row, question]]
    # A long value may be a name or an id, which messages never repeat.
    place, shown = answers.place(row, question), value if len(value) <= 3 or value[0] == "#" else "the value"
    allowed = f"a score up to {np.nanmax(points):.0f}" if (points > 1).any() else "0 or 1"
    if_marks = " If it is a part mark, use --max-score N and --set model=gpcm." if value.isdecimal() else ""
    if np.mean(share > 0.4) > 0.5:
        return f"{place}: {shown} is not {allowed}. If these are chosen options, give their key with --key.{if_marks}"
    if not is_other_column.any():
        code = shown if shown == value else "CODE"
        return (
            f"{place}: {shown} is not {allowed}. If it is a code for no answer, say which with --omitted {code}, "
            f"--not-reached {code} or --not-presented {code}. If {name} is no question, use --groups {name} "
            f"or --ignore {name}.{if_marks}"
        )
    n_right = np.nan_to_num(points).astype(int)[answers.cells][:, share <= 0.5].sum(axis=1)
    names = ",".join(other for other, part in zip(answers.questions, share, strict=True) if part > 0.5)
    if np.mean(answers.values[answers.cells[:, question]] == n_right.astype(str)) > 0.9:
        return f"{place}: {name} is a total, not a question. Use --ignore {names}."
    return (
        f"{place}: {name} is mostly not {allowed}, so it is no question. Use --groups {names} if it describes "
        f"students, --id {name} if it identifies them, or --ignore {names}."
    )


def require_answers_to_every_question(answers: Answers, is_voided: list[bool]) -> None:
    for name, highest, voided in zip(answers.questions, answers.cells.max(axis=0), is_voided, strict=True):
        if not highest and not voided:
            raise Refusal(f"The question {name} has no answers at all. Fill them in, or use --ignore {name}.")


def require_no_error_cells(answers: Answers) -> None:
    """Among options, a spreadsheet's #REF! would pass for a wrong answer."""
    for position, value in enumerate(answers.values):
        if re.fullmatch(r"#[A-Z/0]+[!?]", value):
            row, question = np.argwhere(answers.cells == position)[0]
            raise Refusal(f"{answers.place(row, question)}: {value} is a spreadsheet error. Correct the cell.")


def require_no_coded_blank_sheets(answers: Answers, keyed: set[str], codes: dict[str, str]) -> None:
    """Sheets that are all 9s would be scored as all wrong, which inflates every slope."""
    highest = answers.cells.max(axis=1)
    is_uniform = ((answers.cells == highest[:, None]) | (answers.cells == 0)).all(axis=1)
    is_stray = np.array([bool(v) and v not in keyed and v not in codes for v in answers.values])
    suspects = is_uniform & is_stray[highest] & ((answers.cells > 0).mean(axis=1) > 0.5)
    if suspects.any() and len(answers.questions) >= 10:
        row = int(suspects.argmax())
        value = answers.values[highest[row]]
        raise Refusal(
            f"{answers.place(row, int(answers.cells[row].argmax()))}: every answer of this student is {value}, which "
            f"is no question's key. It looks like a code for no answer: say so with --omitted {value}."
        )


def meaning_of_blanks(answers: Answers, has_key: bool, options: LoadOptions) -> str:
    if options.blank:
        return options.blank
    if has_key and _looks_like_booklets(answers):
        raise Refusal(
            "The empty answers form a pattern, as if students had different booklets. Use --blank not_presented "
            "if they did not see those questions, or --blank omitted if they skipped them."
        )
    return "omitted" if has_key else "not_presented"


def _looks_like_booklets(answers: Answers) -> bool:
    """Two questions that nobody answered together, or many students who lack the same several."""
    seen = answers.cells[:: len(answers.cells) // 20_000 + 1] > 0
    seen = seen[seen.any(axis=1)][:, seen.any(axis=0)]
    counts = seen.astype(np.float32)
    together = counts.T @ counts
    by_chance = np.outer(together.diagonal(), together.diagonal()) / max(len(seen), 1)
    lacking = seen[(~seen).sum(axis=1) >= 3]
    most_alike = np.unique(lacking, axis=0, return_counts=True)[1].max(initial=0)
    return bool(((together == 0) & (by_chance >= 8)).any() or most_alike >= max(5, len(seen) / 10))
