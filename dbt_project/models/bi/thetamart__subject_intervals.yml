models:
  - name: thetamart__subject_intervals_history
    description: One row per published run, cohort, scaled subject, pass and class interval of ability.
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
      - name: stage
        data_type: text
        description: The pass, unedited or edited. The second gives the conversions.
      - name: class_interval
        data_type: integer
        description: A tenth of the subject's linked students, from the weakest.
      - name: n
        data_type: integer
        description: The interval's students.
      - name: beta
        data_type: double precision
        description: Their mean ability, in this pass's logits.
      - name: observed
        data_type: double precision
        description: Their mean mark.
      - name: expected
        data_type: double precision
        description: The mean mark that the model expects of them.
      - name: chi2
        data_type: double precision
        description: The interval's part of the subject's chi-square.

  - name: thetamart__subject_intervals
    description: >-
      One row per cohort, scaled subject, pass and class interval of ability. Shows the published run.
    columns: *columns
