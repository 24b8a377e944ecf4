models:
  - name: stg_thetamart__student_groups
    description: One row per row of the student_groups input, for each exam that the student sat.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: attribute
        description: "{{ doc('thetamart_attribute') }}"
      - name: value
        description: "{{ doc('thetamart_value') }}"
