models:
  - name: stg_thetamart__subjects
    description: One row per row of the subjects input, for each cohort that it applies to.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: subject
        description: "{{ doc('thetamart_subject') }}"
      - name: max_mark
        description: The subject's highest possible mark.
      - name: required_group
        description: An eligible student needs a subject of each such group.
