models:
  - name: assert_thetamart__undeclared_absences
    description: >-
      One row per lesson in which some people lack rows for some questions, with no word on what that means.
    config:
      meta:
        remedy: >-
          Set exams.absent_means or the setting absent_means to omitted (skipped) or not_presented (not
          shown).
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_undeclared_absences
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
