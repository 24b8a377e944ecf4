models:
  - name: thetamart__study_track_overview_history
    description: >-
      One row per published run, track and year, with equal weight per lesson that is common to all years.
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
      - name: sample_size
        data_type: integer
        description: "{{ doc('thetamart_sample_size') }}"
      - name: n_lessons
        data_type: bigint
        description: Lessons common to all years, each with equal weight.
      - name: mean_a
        data_type: double precision
        description: Mean of the common lessons' mean slopes.
      - name: median_a
        data_type: double precision
        description: Median of the common lessons' mean slopes.
      - name: mean_b
        data_type: double precision
        description: Mean of the common lessons' mean difficulties.
      - name: median_b
        data_type: double precision
        description: Median of the common lessons' mean difficulties.
      - name: is_linked
        data_type: boolean
        description: "{{ doc('thetamart_is_linked') }}"

  - name: thetamart__study_track_overview
    description: >-
      One row per track and year, with equal weight per lesson that is common to all years. Shows the
      published run.
    columns: *columns
