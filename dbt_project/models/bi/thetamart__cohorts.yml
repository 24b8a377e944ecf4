models:
  - name: thetamart__cohorts_history
    description: >-
      One row per published run and cohort of marks: its rows and students counted, and its Standard
      Instrument.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: raw_rows
        data_type: bigint
        description: Rows of the marks input.
      - name: absent_rows
        data_type: bigint
        description: Those that are empty or say Absent. They are missing, never zero.
      - name: repeated_rows
        data_type: bigint
        description: Rows that repeat another's mark, and count once.
      - name: n_marks
        data_type: bigint
        description: The marks that were used.
      - name: n_students
        data_type: integer
        description: Students.
      - name: n_ranked
        data_type: integer
        description: Students who have a rank, or a provisional range of ranks.
      - name: n_provisional
        data_type: integer
        description: Students whose rank depends on an unscaled subject.
      - name: n_erased
        data_type: integer
        description: Students whose rows have since been erased on request.
      - name: instrument_delta
        data_type: double precision
        description: The Standard Instrument's origin. measurement = 50 + (beta - delta) / spread.
      - name: instrument_spread
        data_type: double precision
        description: The Standard Instrument's unit, in logits.
      - name: instrument_error_sd
        data_type: double precision
        description: The SD of the Standard Instrument's error. The profile flags are one and two of these.
      - name: reliability_unedited
        data_type: double precision
        description: The share of the variance of ability that is not error, from all marks.
      - name: reliability_edited
        data_type: double precision
        description: The same after editing, which raises it by construction.
      - name: scaled_in_run_id
        data_type: bigint
        description: The run that made the conversion tables.
      - name: is_frozen
        data_type: boolean
        description: Whether the parameters are those of a freeze.
      - name: fingerprint
        data_type: text
        description: A hash of the cohort's input rows, the preparation settings and the code.

  - name: thetamart__cohorts
    description: >-
      One row per cohort of marks: its rows and students counted, and its Standard Instrument. Shows the
      published run.
    columns: *columns
