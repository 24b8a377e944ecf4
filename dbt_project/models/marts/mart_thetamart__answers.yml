models:
  - name: mart_thetamart__answers
    description: One row per exam and distinct answer of kept people, with how many gave it.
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
      - name: preference
        data_type: integer
        description: "{{ doc('thetamart_preference') }}"
      - name: status
        data_type: text
        description: One of correct, wrong, partial, omitted, not_reached and not_presented.
      - name: chosen_option
        data_type: text
        description: "{{ doc('thetamart_chosen_option') }}"
      - name: score
        data_type: double precision
        description: "{{ doc('thetamart_score') }}"
      - name: n_rows
        data_type: bigint
        description: The kept people who gave this answer.
