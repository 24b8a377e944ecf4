models:
  - name: mart_thetamart__persons
    description: >-
      One row per exam, main lesson and person who sat the exam: kept, or left out with the reason.
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        data_type: integer
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: person_number
        data_type: integer
        description: "{{ doc('thetamart_person_number') }}"
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: n_rows
        data_type: integer
        description: Content items for which the person has a row.
      - name: n_copies
        data_type: integer
        description: Raw rows behind them.
      - name: n_attempted
        data_type: integer
        description: Content items that the person answered, rightly or not.
      - name: outcome
        data_type: text
        description: One of kept, invalid_score and no_attempt.
