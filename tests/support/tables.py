"""Input tables with only their required columns."""

import pandas as pd


def exam_tables(lessons, exam_id="exam", track="track", year=2026):
    """One exam, from a frame of statuses (students by questions) for each lesson. None is an absent row."""
    wide = pd.concat([frame.add_prefix(f"{name}-") for name, frame in lessons.items()], axis=1)
    requests = [f"{exam_id}-{number}" for number in wide.index]
    responses = wide.set_axis(pd.Index(requests, name="request_id")).reset_index()
    return {
        "exams": pd.DataFrame({"exam_id": [exam_id], "track": track, "year": year}),
        "lessons": pd.DataFrame({"lesson_id": list(lessons), "lesson_name": list(lessons)}),
        "questions": pd.DataFrame(
            {
                "question_id": wide.columns,
                "exam_id": exam_id,
                "lesson_id": [name for name, frame in lessons.items() for _ in frame.columns],
                "content_id": wide.columns,
            }
        ),
        "requests": pd.DataFrame(
            {"request_id": requests, "exam_id": exam_id, "student_id": wide.index.map("s{}".format)}
        ),
        "responses": responses.melt("request_id", var_name="question_id", value_name="answer_status").dropna(),
    }
