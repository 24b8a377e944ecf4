models:
  - name: int_thetamart__lesson_roots
    description: >-
      One row per exam and lesson that descends from a main lesson, at any depth. Walking down from the main
      lessons never enters a cycle, so lessons in one are simply absent.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: main_lesson_id
        description: The main lesson at the top of this lesson's ancestry.
      - name: is_selected
        description: Whether the main lesson is to be calibrated. Null in the inputs counts as true.
