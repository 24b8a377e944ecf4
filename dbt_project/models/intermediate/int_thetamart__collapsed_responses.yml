models:
  - name: int_thetamart__collapsed_responses
    description: >-
      One row per exam, main lesson and person, with one answer for each content item that they have rows
      for. Of copies that agree, the one that says most is kept, and then the main lesson's own.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: person_number
        description: "{{ doc('thetamart_person_number') }}"
      - name: preferences
        description: The answers that are kept, one for each content item, by their preference numbers.
      - name: n_items
        description: The distinct content items that the person has rows for.
      - name: n_copies
        description: The raw rows that were collapsed into these answers.
      - name: n_attempted
        description: Those of them that the person attempted.
      - name: conflicting_items
        description: The content items whose copies disagree. Null if there are none.
