models:
  - name: mart_thetamart__sheets
    description: >-
      One row per exam, main lesson and kept person, with their answers as an array.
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
      - name: preferences
        data_type: integer[]
        description: The answers that are kept, one for each content item, by their preference numbers.
      - name: n_rows
        data_type: integer
        description: The number of answers in the array.
      - name: n_items
        data_type: integer
        description: The distinct content items that the person has rows for.
      - name: n_attempted
        data_type: integer
        description: Those of them that the person attempted.
