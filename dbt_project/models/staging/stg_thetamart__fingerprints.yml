models:
  - name: stg_thetamart__fingerprints
    description: >-
      One row per exam and per cohort of marks, and one with exam_key 0 for rows that belong to no exam.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: cohort
        description: "{{ doc('thetamart_cohort') }}"
      - name: fingerprint
        description: "{{ doc('thetamart_fingerprint') }}"
      - name: raw_rows
        description: "{{ doc('thetamart_raw_rows') }}"
