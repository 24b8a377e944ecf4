models:
  - name: assert_thetamart__repeat_sittings
    description: >-
      One row per repeat sitting that cannot be ordered, and per conflict within a sitting that was not
      taken.
    config:
      meta:
        remedy: Correct started_at or the wrong copy, or deactivate the sitting. None is picked for you.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_repeat_sittings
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
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
