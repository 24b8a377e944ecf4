models:
  - name: assert_thetamart__unbalanced_audit
    description: One row per exam whose audit does not account for every raw row.
    config:
      meta:
        remedy: >-
          Correct any other failed check first. If this one stays, build with --full-refresh and report it.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_unbalanced_audit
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
