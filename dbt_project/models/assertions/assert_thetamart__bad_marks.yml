models:
  - name: assert_thetamart__bad_marks
    description: >-
      One row per mark that cannot be used, and per subject that is declared or spelt in two ways.
    config:
      meta:
        by_cohort: true
        remedy: Correct the marks, or the subjects' maxima. None is picked, capped or dropped for you.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_bad_marks
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: cohort
        description: "{{ doc('thetamart_cohort') }}"
      - name: subject
        description: "{{ doc('thetamart_subject') }}"
      - name: problem
        description: "{{ doc('thetamart_problem') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: given_mark
        description: The mark as the inputs have it.
