models:
  - name: thetamart__study_estimates_history
    description: "One row per published run, request of the study and content item: that fit's estimates."
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: track
        data_type: text
        description: "{{ doc('thetamart_track') }}"
      - name: year
        data_type: integer
        description: "{{ doc('thetamart_year') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: sample_size
        data_type: integer
        description: "{{ doc('thetamart_sample_size') }}"
      - name: replicate
        data_type: integer
        description: Number of the sample, from 1.
      - name: fit_id
        data_type: text
        description: "{{ doc('thetamart_fit_id') }}"
      - name: converged
        data_type: boolean
        description: "{{ doc('thetamart_converged') }}"
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: n
        data_type: integer
        description: "The effective N: people whose response to this question entered calibration."
      - name: a
        data_type: double precision
        description: >-
          Slope (discrimination), without the factor 1.7. Negative if stronger students do worse.
      - name: b
        data_type: double precision
        description: Difficulty, -d / a. Null where the slope's 95% interval includes zero.
      - name: d
        data_type: double precision
        description: "Intercept: the log odds of a right answer at ability 0."
      - name: a_se
        data_type: double precision
        description: Standard error of a.
      - name: b_se
        data_type: double precision
        description: Standard error of b.
      - name: stability
        data_type: text
        description: "The question's label: stable, imprecise, unreliable or not_estimable."
      - name: is_linked
        data_type: boolean
        description: "{{ doc('thetamart_is_linked') }}"

  - name: thetamart__study_estimates
    description: >-
      One row per request of the study and content item: that fit's estimates. Shows the published run.
    columns: *columns
