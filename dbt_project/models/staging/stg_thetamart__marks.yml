models:
  - name: stg_thetamart__marks
    description: One row per row of the marks input.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: subject
        description: "{{ doc('thetamart_subject') }}"
      - name: mark
        description: The mark as the inputs have it.
