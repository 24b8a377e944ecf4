"""The input tables: their columns and types."""

from dataclasses import dataclass, field

MAX_MARK = 1_000
# What stands for no mark, in lower case. It is never a zero.
NO_MARK = ("", "absent", "abs", "غایب", "غائب", "غ", "na", "n/a", "#n/a", "nan", "null", "-", ".")


@dataclass(frozen=True)
class Input:
    required: dict[str, str]
    optional: dict[str, str] = field(default_factory=dict)
    may_be_absent: bool = False

    @property
    def columns(self) -> dict[str, str]:
        return self.required | self.optional


def _text(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "text")


INPUTS = {
    "exams": Input(
        _text("exam_id", "track") | {"year": "integer"},
        {"is_superseded": "boolean", "attendance": "integer"} | _text("absent_means", "content_scope"),
    ),
    "lessons": Input(_text("lesson_id", "lesson_name"), {"parent_lesson_id": "text", "is_selected": "boolean"}),
    "questions": Input(
        _text("question_id", "exam_id", "lesson_id", "content_id"),
        {
            "position": "integer",
            "answer_key": "text",
            "max_score": "float8",
            "is_active": "boolean",
            "is_deleted": "boolean",
        },
    ),
    "requests": Input(_text("request_id", "exam_id", "student_id"), {"is_active": "boolean", "started_at": "text"}),
    "responses": Input(
        _text("request_id", "question_id", "answer_status"), {"chosen_option": "text", "score": "float8"}
    ),
    "lesson_scores": Input(_text("request_id", "lesson_id") | {"is_valid": "boolean"}, may_be_absent=True),
    "student_groups": Input(_text("student_id", "attribute", "value"), _text("exam_id"), may_be_absent=True),
    # A mark is read as text, since it may say "Absent".
    "marks": Input(_text("student_id", "subject", "mark"), _text("cohort"), may_be_absent=True),
    "subjects": Input(_text("subject"), {"max_mark": "float8"} | _text("required_group", "cohort"), may_be_absent=True),
}
MARK_INPUTS = ("marks", "subjects")
RESPONSE_INPUTS = tuple(name for name in INPUTS if name not in MARK_INPUTS)

OPTIONAL_INPUTS = [name for name, table in INPUTS.items() if table.may_be_absent] + [
    f"{name}.{column}" for name, table in INPUTS.items() for column in table.optional
]
