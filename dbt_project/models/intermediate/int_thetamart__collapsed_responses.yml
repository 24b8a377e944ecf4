models:
  - name: int_thetamart__collapsed_responses
    description: >-
      One row per exam, person and content item. Of copies that agree, the main lesson's own is kept. A copy
      without an option or a score does not contradict one that has them.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: person_number
        description: "{{ doc('thetamart_person_number') }}"
      - name: item_key
        description: "{{ doc('thetamart_item_key') }}"
      - name: preference
        description: "{{ doc('thetamart_preference') }}"
      - name: n_copies
        description: Raw rows that were collapsed into this one.
      - name: is_attempted
        description: Whether the person answered, rightly or not.
      - name: is_conflict
        description: Whether the copies disagree on status, option or score.
