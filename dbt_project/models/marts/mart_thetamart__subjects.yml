models:
  - name: mart_thetamart__subjects
    description: One row per cohort and subject that has marks or is declared.
    config:
      meta:
        by_cohort: true
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: max_mark
        data_type: double precision
        description: The subject's highest possible mark.
      - name: required_group
        data_type: text
        description: An eligible student needs a subject of each such group.
      - name: is_conflict
        data_type: boolean
        description: Whether the rows of the inputs disagree.
