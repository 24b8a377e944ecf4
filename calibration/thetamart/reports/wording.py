"""Codes of the result views, in plain words."""

FLAG_TITLES = {
    "key_error": "Check the key",
    "dif": "Differs between groups",
    "local_dependence": "Overlaps another question",
    "misfit": "Does not fit the model",
    "weak_discrimination": "Weak",
    "not_estimable": "No estimate",
}

REASONS = {
    "negative_slope": "stronger students do worse",
    "flat_slope": "may not discriminate at all",
    "extreme_slope": "implausibly steep",
    "identical_responses": "answered exactly like another",
    "prior_dominated": "the prior outweighs the answers",
    "all_correct": "everyone got the same score",
    "none_correct": "nobody was right",
    "too_few_responses": "too few answers",
}

MODELS = {
    "rasch": "Rasch",
    "2pl": "two-parameter logistic",
    "3pl": "three-parameter logistic",
    "pcm": "partial credit",
    "gpcm": "generalised partial credit",
}

LINK_METHODS = {
    "stocking_lord": "Stocking-Lord",
    "haebara": "Haebara",
    "mean_mean": "Mean-mean",
    "mean_sigma": "Mean-sigma",
    "concurrent": "Concurrent calibration",
    "fixed_parameter": "Fixed trend items",
    "common_persons": "Common persons",
    "equivalent_groups": "Equivalent groups",
}

NOT_RANKED = {
    "too_few_subjects": "too few subjects have a mark",
    "no_required_subject": "no mark is in a required group",
    "no_scaled_subject": "none of the subjects is scaled",
}

EXCLUSIONS = {
    "collapsed_rows": "Duplicate copies",
    "superseded_rows": "Withdrawn exam",
    "inactive_request_rows": "Inactive sittings",
    "repeat_sitting_rows": "Repeat sittings",
    "deleted_question_rows": "Deleted questions",
    "inactive_question_rows": "Inactive or voided questions",
    "excluded_question_rows": "Excluded questions",
    "unselected_lesson_rows": "Lessons not selected",
    "invalid_score_rows": "No valid score",
    "no_attempt_rows": "Blank sheets",
    "orphan_rows": "Orphans",
}
