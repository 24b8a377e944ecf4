models:
  - name: stg_thetamart__lesson_scores
    description: One row per row of the lesson_scores input.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: request_key
        description: "{{ doc('thetamart_request_key') }}"
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: is_valid
        description: >-
          Whether the sitting's score in the lesson is valid. Null in the inputs counts as false.
