models:
  - name: assert_thetamart__unanswered_questions
    description: One row per catalog question to which no kept person has a response.
    config:
      meta:
        remedy: Load the missing responses or valid scores, or mark the questions inactive.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_unanswered_questions
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: problem
        description: "{{ doc('thetamart_problem') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
