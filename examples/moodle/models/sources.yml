sources:
  - name: moodle
    schema: moodle
    tables:
      - {name: course, identifier: mdl_course}
      - {name: quiz, identifier: mdl_quiz}
      - {name: quiz_attempts, identifier: mdl_quiz_attempts}
      - {name: question_attempts, identifier: mdl_question_attempts}
      - {name: question_attempt_steps, identifier: mdl_question_attempt_steps}
