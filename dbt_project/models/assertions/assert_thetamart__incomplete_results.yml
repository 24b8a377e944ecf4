models:
  - name: assert_thetamart__incomplete_results
    description: >-
      One row per lesson whose stored results do not cover its questions and people, or claim too much.
    config:
      meta:
        remedy: Calibration must never allow this. Please report it.
        every_run: true
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_incomplete_results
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
