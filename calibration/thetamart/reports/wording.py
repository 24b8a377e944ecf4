"""Codes of the result views, in plain words."""

# Worst first.
CONCERNS = {
    "negative_slope": "stronger students do worse, so check the key",
    "flat_slope": "does not tell stronger students from weaker ones",
    "extreme_slope": "the slope is implausibly steep",
    "identical_responses": "answered exactly like another question",
    "all_correct": "everyone was right",
    "none_correct": "nobody was right",
    "too_few_responses": "too few responses",
}

EXCLUSIONS = {
    "collapsed_rows": "Duplicate copies",
    "superseded_rows": "Withdrawn exam",
    "inactive_request_rows": "Inactive sittings",
    "deleted_question_rows": "Deleted questions",
    "inactive_question_rows": "Inactive or voided questions",
    "unselected_lesson_rows": "Lessons not selected",
    "invalid_score_rows": "No valid score",
    "no_attempt_rows": "Blank sheets",
    "orphan_rows": "Orphans",
}
