name: university
profile: university

flags:
  send_anonymous_usage_stats: false

models:
  university:
    thetamart:
      +schema: staging
    reporting:
      +schema: reporting

vars:
  thetamart__input_models:
    exams: thetamart_exams
    lessons: thetamart_lessons
    questions: thetamart_questions
    requests: thetamart_requests
    responses: thetamart_responses
  thetamart__status_codes: {1: correct, 0: wrong, 7: not_reached, 9: omitted}
