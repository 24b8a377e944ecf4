models:
  - name: thetamart__linked_item_parameters_history
    description: One row per published run, linked exam, main lesson and content item, on the common scale.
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: a
        data_type: double precision
        description: The slope, on the common scale.
      - name: b
        data_type: double precision
        description: The difficulty, on the common scale.
      - name: c
        data_type: double precision
        description: The probability of guessing, in the 3PL.
      - name: d
        data_type: double precision
        description: The intercept, on the common scale.
      - name: a_se
        data_type: double precision
        description: The slope's standard error.
      - name: b_se
        data_type: double precision
        description: The difficulty's standard error, without linking error.
      - name: c_se
        data_type: double precision
        description: The standard error of c.
      - name: d_se
        data_type: double precision
        description: The intercept's standard error.
      - name: link_se
        data_type: double precision
        description: >-
          The linking error at this value. It is shared by the whole exam, so it does not average out.
      - name: reason
        data_type: text
        description: Why the exam's own estimate is not stable, if it is not.

  - name: thetamart__linked_item_parameters
    description: >-
      One row per linked exam, main lesson and content item, on the common scale. Shows the published run.
    columns: *columns
