models:
  - name: mart_thetamart__questions
    description: One row per exam and content item of the catalog, with its responses counted.
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        data_type: integer
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: item_key
        data_type: integer
        description: "{{ doc('thetamart_item_key') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: question_id
        data_type: text
        description: "{{ doc('thetamart_question_id') }}"
      - name: position
        data_type: integer
        description: "{{ doc('thetamart_position') }}"
      - name: answer_key
        data_type: text
        description: "{{ doc('thetamart_answer_key') }}"
      - name: max_score
        data_type: double precision
        description: "{{ doc('thetamart_max_score') }}"
      - name: n_responses
        data_type: integer
        description: Kept people with a row for the question, other than not_presented.
      - name: is_part_marked
        data_type: boolean
        description: Whether any response earned part of the marks.
      - name: subtopics
        data_type: text[]
        description: The subtopics under which the exam lists the content item.
