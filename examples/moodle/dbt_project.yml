name: moodle
profile: moodle

flags:
  send_anonymous_usage_stats: false

vars:
  thetamart__input_models:
    exams: thetamart_exams
    lessons: thetamart_lessons
    questions: thetamart_questions
    requests: thetamart_requests
    responses: thetamart_responses
  # A student has rows only for the random questions that were drawn for them.
  thetamart__absent_means: not_presented
  # The state of a question's last step.
  thetamart__status_codes:
    gradedright: correct
    mangrright: correct
    gradedwrong: wrong
    mangrwrong: wrong
    gradedpartial: partial
    mangrpartial: partial
    gaveup: omitted
    mangaveup: omitted
    # Never graded, or not yet: no evidence either way.
    finished: not_presented
    manfinished: not_presented
    needsgrading: not_presented
    # Only in attempts that are not finished, which are inactive.
    todo: omitted
    invalid: omitted
    complete: omitted
