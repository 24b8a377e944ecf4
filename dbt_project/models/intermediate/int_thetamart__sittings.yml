models:
  - name: int_thetamart__sittings
    description: One row per request, with the person who sat it and their pseudonym.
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
        description: "{{ doc('thetamart_is_active') }}"
      - name: person_number
        description: "{{ doc('thetamart_person_number') }}"
      - name: person_key
        description: "{{ doc('thetamart_person_key') }}"
