models:
  - name: mart_thetamart__marks
    description: One row per cohort, student and subject. An absent student's mark is null, never zero.
    config:
      meta:
        by_cohort: true
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: mark
        data_type: double precision
        description: The raw mark.
      - name: max_mark
        data_type: double precision
        description: The subject's highest possible mark.
      - name: n_rows
        data_type: integer
        description: The rows of the inputs that this one stands for.
      - name: n_absent
        data_type: integer
        description: Of those rows, the ones that say there is no mark.
      - name: is_conflict
        data_type: boolean
        description: Whether the rows of the inputs disagree.
