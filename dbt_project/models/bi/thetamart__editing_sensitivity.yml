models:
  - name: thetamart__editing_sensitivity_history
    description: "One row per published run, cohort and other editing cut: how far the results would move."
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: editing_cut
        data_type: double precision
        description: The other cut. Null is no editing.
      - name: mean_shift
        data_type: double precision
        description: The mean change of a student's measurement, in points.
      - name: largest_shift
        data_type: double precision
        description: The largest such change.
      - name: median_rank_move
        data_type: double precision
        description: The median change of rank, in places.
      - name: rank_move_95
        data_type: double precision
        description: The change of rank that 95% of students stay within.
      - name: largest_rank_move
        data_type: double precision
        description: The largest change of rank.

  - name: thetamart__editing_sensitivity
    description: >-
      One row per cohort and other editing cut: how far the results would move. Shows the published run.
    columns: *columns
