models:
  - name: thetamart__subject_parameters_history
    description: One row per published run, cohort, scaled subject and pass.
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
      - name: delta
        data_type: double precision
        description: The subject's location, in logits. The deltas of a cohort sum to zero.
      - name: spread
        data_type: double precision
        description: "Delta: the mean distance between neighbouring thresholds."
      - name: skewness
        data_type: double precision
        description: Lambda, the third component.
      - name: kurtosis
        data_type: double precision
        description: Zeta, the fourth component.
      - name: delta_se
        data_type: double precision
        description: The standard error of delta, from a sandwich by student.
      - name: spread_se
        data_type: double precision
        description: The standard error of spread, from a sandwich by student.
      - name: skewness_se
        data_type: double precision
        description: The standard error of skewness, from a sandwich by student.
      - name: kurtosis_se
        data_type: double precision
        description: The standard error of kurtosis, from a sandwich by student.
      - name: is_constrained
        data_type: boolean
        description: Whether the thresholds had to be held in order.
      - name: n_marks
        data_type: integer
        description: The marks that were used.
      - name: n_linked
        data_type: integer
        description: Marks whose student has another in this pass. Only they inform the parameters.
      - name: chi2
        data_type: double precision
        description: The class-interval chi-square. Editing builds in a good fit.
      - name: df
        data_type: integer
        description: The degrees of freedom of chi2.

  - name: thetamart__subject_parameters
    description: One row per cohort, scaled subject and pass. Shows the published run.
    columns: *columns
