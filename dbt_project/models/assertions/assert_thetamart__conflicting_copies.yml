models:
  - name: assert_thetamart__conflicting_copies
    description: >-
      One row per raw response that disagrees with another of the same student, exam and content item.
    config:
      meta:
        remedy: >-
          Correct or delete the wrong copy, or deactivate one of the sittings. None is picked for you.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_conflicting_copies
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
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: answer_status
        description: "{{ doc('thetamart_answer_status') }}"
      - name: chosen_option
        description: "{{ doc('thetamart_chosen_option') }}"
      - name: score
        description: "{{ doc('thetamart_score') }}"
