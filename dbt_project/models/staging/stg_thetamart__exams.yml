models:
  - name: stg_thetamart__exams
    description: One row per row of the exams input.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: track
        description: "{{ doc('thetamart_track') }}"
      - name: year
        description: "{{ doc('thetamart_year') }}"
      - name: attendance
        description: "{{ doc('thetamart_attendance') }}"
      - name: absent_means
        description: "{{ doc('thetamart_absent_means') }}"
      - name: content_scope
        description: Content ids name the same question only within one scope.
      - name: is_superseded
        description: "{{ doc('thetamart_is_superseded') }}"
