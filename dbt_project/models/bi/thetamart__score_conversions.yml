models:
  - name: thetamart__score_conversions_history
    description: >-
      One row per published run, linked exam, main lesson and raw score, with its equivalent on the base
      form.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: track
        data_type: text
        description: "{{ doc('thetamart_track') }}"
      - name: year
        data_type: integer
        description: "{{ doc('thetamart_year') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: base_exam_id
        data_type: text
        description: "{{ doc('thetamart_base_exam_id') }}"
      - name: score
        data_type: integer
        description: A raw score on this form, out of all its questions.
      - name: theta
        data_type: double precision
        description: The ability on the common scale that expects this score. Null where none does.
      - name: base_score
        data_type: double precision
        description: The score on the base form that the same ability expects.

  - name: thetamart__score_conversions
    description: >-
      One row per linked exam, main lesson and raw score, with its equivalent on the base form. Shows the
      published run.
    columns: *columns
