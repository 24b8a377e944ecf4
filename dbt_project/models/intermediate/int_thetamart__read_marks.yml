models:
  - name: int_thetamart__read_marks
    description: One row per row of the marks input, with its mark as a number and its student's pseudonym.
    config:
      meta:
        by_cohort: true
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: subject
        description: "{{ doc('thetamart_subject') }}"
      - name: given_mark
        description: The mark as the inputs have it.
      - name: person_key
        description: "{{ doc('thetamart_person_key') }}"
      - name: is_absent
        description: Whether the row says that there is no mark.
      - name: mark
        description: The raw mark.
