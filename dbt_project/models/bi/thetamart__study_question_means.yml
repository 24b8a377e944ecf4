models:
  - name: thetamart__study_question_means_history
    description: >-
      One row per published run, exam, main lesson and content item: its mean over the study's fits. A mean
      over only the fits that happen to give a value would be biased, so it needs them all.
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: sample_size
        data_type: integer
        description: "{{ doc('thetamart_sample_size') }}"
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
      - name: is_linked
        data_type: boolean
        description: "{{ doc('thetamart_is_linked') }}"

  - name: thetamart__study_question_means
    description: >-
      One row per exam, main lesson and content item: its mean over the study's fits. A mean over only the
      fits that happen to give a value would be biased, so it needs them all. Shows the published run.
    columns: *columns
