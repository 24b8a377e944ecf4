models:
  - name: assert_thetamart__orphans
    description: One row per reference to something that does not exist.
    config:
      meta:
        remedy: >-
          Restore or delete those rows in the inputs. To count them in the audit instead, set allow_orphans.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_orphans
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
      - name: missing_id
        description: The id that is referred to and does not exist.
