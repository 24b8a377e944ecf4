models:
  - name: int_thetamart__response_tallies
    description: >-
      One row per exam, distinct answer and fate: how many raw rows were mapped, or left out for which
      reason.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: answer_number
        description: "{{ doc('thetamart_answer_number') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: exclusion
        description: "{{ doc('thetamart_exclusion') }}"
