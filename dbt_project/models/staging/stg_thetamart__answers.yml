models:
  - name: stg_thetamart__answers
    description: >-
      One row per exam and distinct answer: a question with a status, an option and a score, as given.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: answer_number
        description: "{{ doc('thetamart_answer_number') }}"
      - name: question_key
        description: "{{ doc('thetamart_question_key') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: answer_status
        description: "{{ doc('thetamart_answer_status') }}"
      - name: score
        description: "{{ doc('thetamart_score') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: chosen_option
        description: "{{ doc('thetamart_chosen_option') }}"
