"""The input tables: their columns and types."""

from dataclasses import dataclass, field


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
    "requests": Input(_text("request_id", "exam_id", "student_id"), {"is_active": "boolean"}),
    "responses": Input(
        _text("request_id", "question_id", "answer_status"), {"chosen_option": "text", "score": "float8"}
    ),
    "lesson_scores": Input(_text("request_id", "lesson_id") | {"is_valid": "boolean"}, may_be_absent=True),
    "student_groups": Input(_text("student_id", "attribute", "value"), _text("exam_id"), may_be_absent=True),
}

OPTIONAL_INPUTS = [name for name, table in INPUTS.items() if table.may_be_absent] + [
    f"{name}.{column}" for name, table in INPUTS.items() for column in table.optional
]
