models:
  - name: int_thetamart__catalog
    description: One row per exam and content item to calibrate, under its canonical main lesson.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: item_key
        description: "{{ doc('thetamart_item_key') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: position
        description: "{{ doc('thetamart_position') }}"
      - name: answer_key
        description: "{{ doc('thetamart_answer_key') }}"
      - name: max_score
        description: "{{ doc('thetamart_max_score') }}"
      - name: is_direct
        description: Whether the question row lies directly under a main lesson.
