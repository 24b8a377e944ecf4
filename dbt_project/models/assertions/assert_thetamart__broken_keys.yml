models:
  - name: assert_thetamart__broken_keys
    description: One row per id that is missing or duplicated in an input.
    config:
      meta:
        remedy: Give every row an id of its own in the inputs, and build again.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_broken_keys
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
      - name: row_id
        description: The id of the offending input row.
