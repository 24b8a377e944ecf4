models:
  - name: thetamart__mark_conversions_history
    description: One row per published run, cohort, scaled subject and possible mark.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: mark
        data_type: integer
        description: The raw mark.
      - name: measurement
        data_type: double precision
        description: The mark on the Standard Instrument's scale. Null if the subject is unscaled.
      - name: measurement_se
        data_type: double precision
        description: The error of a student's measurement at this mark, from the unedited residuals.
      - name: conversion_se
        data_type: double precision
        description: The error of the table itself at this mark.
      - name: beta
        data_type: double precision
        description: The ability that expects this mark, in logits.
      - name: is_extrapolated
        data_type: boolean
        description: >-
          Whether the mark lies beyond those that the data support, where the curve is continued in a line.
      - name: n_students
        data_type: integer
        description: Students who had this mark when the table was made.

  - name: thetamart__mark_conversions
    description: One row per cohort, scaled subject and possible mark. Shows the published run.
    columns: *columns
