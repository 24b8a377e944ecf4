models:
  - name: thetamart__study_sweep_history
    description: One row per published run, sample size and content item of the lesson in study_sweep.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: n_fits
        data_type: bigint
        description: "{{ doc('thetamart_n_fits') }}"
      - name: mean_a
        data_type: double precision
        description: Mean slope over the fits. Null if any of them could not estimate it.
      - name: sd_a
        data_type: double precision
        description: Spread of the slope over the fits. Samples overlap, so this is no standard error.
      - name: mean_b
        data_type: double precision
        description: Mean difficulty over the fits. Null if any of them withheld it.
      - name: sd_b
        data_type: double precision
        description: Spread of the difficulty over the fits. Samples overlap, so this is no standard error.

  - name: thetamart__study_sweep
    description: >-
      One row per sample size and content item of the lesson in study_sweep. Shows the published run.
    columns: *columns
