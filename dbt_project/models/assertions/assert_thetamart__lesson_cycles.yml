models:
  - name: assert_thetamart__lesson_cycles
    description: One row per lesson that is its own ancestor.
    config:
      meta:
        remedy: Correct parent_lesson_id, so that every lesson leads up to a main lesson.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_lesson_cycles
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
