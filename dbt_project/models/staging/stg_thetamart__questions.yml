models:
  - name: stg_thetamart__questions
    description: One row per row of the questions input.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: question_key
        description: "{{ doc('thetamart_question_key') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: position
        description: "{{ doc('thetamart_position') }}"
      - name: max_score
        description: "{{ doc('thetamart_max_score') }}"
      - name: answer_key
        description: "{{ doc('thetamart_answer_key') }}"
      - name: is_active
        description: "{{ doc('thetamart_is_active') }}"
      - name: is_deleted
        description: True if the question was deleted. Null in the inputs counts as false.
