models:
  - name: thetamart__student_ids
    description: >-
      One row per student who has been scored: their pseudonym and their real id. For identity_role alone.
    columns:
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: student_id
        data_type: text
        description: The student's id in the inputs.
