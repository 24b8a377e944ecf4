models:
  - name: stg_thetamart__lessons
    description: One row per exam and lesson that it uses, directly or as an ancestor.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: parent_lesson_id
        description: The lesson above this one. Null for a main lesson.
      - name: lesson_name
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: is_selected
        description: Whether the main lesson is to be calibrated. Null in the inputs counts as true.
