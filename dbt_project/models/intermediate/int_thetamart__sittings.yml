models:
  - name: int_thetamart__sittings
    description: >-
      One row per request, with the person who sat it, their pseudonym, and whether its answers are taken.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: request_key
        description: "{{ doc('thetamart_request_key') }}"
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: is_active
        description: Whether the sitting is active in the inputs, and is not a repeat.
      - name: person_number
        description: "{{ doc('thetamart_person_number') }}"
      - name: person_key
        description: "{{ doc('thetamart_person_key') }}"
      - name: is_repeat
        description: Whether repeat_sittings took another sitting of this student instead.
      - name: is_unordered
        description: Whether started_at leaves open which of the student's sittings to take.
