models:
  - name: thetamart__link_trends_history
    description: >-
      One row per published run and linked exam and main lesson: its cohort and its questions on the common
      scale.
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
      - name: mean_theta
        data_type: double precision
        description: The cohort's mean ability.
      - name: mean_theta_se
        data_type: double precision
        description: Its standard error, with linking error.
      - name: mean_theta_low
        data_type: double precision
        description: The lower end of its 95% interval.
      - name: mean_theta_high
        data_type: double precision
        description: The upper end of its 95% interval.
      - name: sd_theta
        data_type: double precision
        description: The SD of the cohort's ability.
      - name: mean_b
        data_type: double precision
        description: The mean difficulty of the questions that have one.
      - name: mean_b_se
        data_type: double precision
        description: Its standard error, with linking error.
      - name: mean_b_low
        data_type: double precision
        description: The lower end of its 95% interval.
      - name: mean_b_high
        data_type: double precision
        description: The upper end of its 95% interval.
      - name: median_b
        data_type: double precision
        description: Their median difficulty.
      - name: n_without_b
        data_type: integer
        description: Questions without a difficulty, which are in neither.
      - name: b_change
        data_type: double precision
        description: Mean difficulty less that of the base exam. Below zero, the questions are easier.
      - name: b_change_se
        data_type: double precision
        description: Its standard error, with linking error.
      - name: b_change_low
        data_type: double precision
        description: The lower end of its 95% interval.
      - name: b_change_high
        data_type: double precision
        description: The upper end of its 95% interval.

  - name: thetamart__link_trends
    description: >-
      One row per linked exam and main lesson: its cohort and its questions on the common scale. Shows the
      published run.
    columns: *columns
