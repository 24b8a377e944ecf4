models:
  - name: stg_thetamart__requests
    description: One row per row of the requests input.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: request_key
        description: "{{ doc('thetamart_request_key') }}"
      - name: request_id
        description: "{{ doc('thetamart_request_id') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: student_id
        description: The student's real id. It never leaves the private schemas.
      - name: is_active
        description: "{{ doc('thetamart_is_active') }}"
      - name: start_order
        description: started_at, as text that sorts in the order of time. Null if it cannot be read.
