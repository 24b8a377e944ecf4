models:
  - name: stg_thetamart__sheets
    description: >-
      One row per request id in the responses input, with an answer number for each of its raw rows.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: request_key
        description: "{{ doc('thetamart_request_key') }}"
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
      - name: answer_numbers
        description: The answer number of each raw response row of the sitting.
