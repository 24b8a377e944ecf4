models:
  - name: thetamart__study_requests_history
    description: >-
      One row per published run, exam, main lesson and replicate of the equal-N study. Requests that select
      the same responses share one fit.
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
      - name: replicate
        data_type: integer
        description: Number of the sample, from 1.
      - name: sample_size
        data_type: integer
        description: "{{ doc('thetamart_sample_size') }}"
      - name: pool_size
        data_type: integer
        description: The usable people that samples are drawn from.
      - name: seed
        data_type: bigint
        description: The setting study_seed.
      - name: fit_id
        data_type: text
        description: "{{ doc('thetamart_fit_id') }}"
      - name: input_hash
        data_type: text
        description: Hash of the scored responses. It does not depend on row order or student ids.
      - name: status
        data_type: text
        description: Either fitted, or the reason that the sample is not estimable.
      - name: fitted_in_run_id
        data_type: bigint
        description: The run that computed the fit. Later runs on the same responses reuse it.

  - name: thetamart__study_requests
    description: >-
      One row per exam, main lesson and replicate of the equal-N study. Requests that select the same
      responses share one fit. Shows the published run.
    columns: *columns
