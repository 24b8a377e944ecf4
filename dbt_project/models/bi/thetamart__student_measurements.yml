models:
  - name: thetamart__student_measurements_history
    description: One row per published run, cohort, student and subject with a mark.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: mark
        data_type: double precision
        description: The raw mark.
      - name: measurement
        data_type: double precision
        description: The mark on the Standard Instrument's scale. Null if the subject is unscaled.
      - name: measurement_se
        data_type: double precision
        description: The error of a student's measurement at this mark, from the unedited residuals.
      - name: is_extrapolated
        data_type: boolean
        description: >-
          Whether the mark lies beyond those that the data support, where the curve is continued in a line.
      - name: is_counted
        data_type: boolean
        description: Whether the measurement is in the student's aggregate.

  - name: thetamart__student_measurements
    description: One row per cohort, student and subject with a mark. Shows the published run.
    columns: *columns
