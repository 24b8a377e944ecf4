models:
  - name: assert_thetamart__unscorable_responses
    description: >-
      One row per distinct answer that cannot be scored. An unknown code counts even on rows that are left
      out.
    config:
      meta:
        remedy: Correct those responses or the setting named, and build again.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_unscorable_responses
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
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: answer_status
        description: "{{ doc('thetamart_answer_status') }}"
      - name: chosen_option
        description: "{{ doc('thetamart_chosen_option') }}"
      - name: score
        description: "{{ doc('thetamart_score') }}"
