models:
  - name: assert_thetamart__broken_grain
    description: >-
      One row per kept person who has a content item twice in the mart, or no attempted response in a
      lesson.
    config:
      meta:
        remedy: Preparation must never allow this. Build with --full-refresh, and report it if it stays.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_broken_grain
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: problem
        description: "{{ doc('thetamart_problem') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: person_key
        description: "{{ doc('thetamart_person_key') }}"
