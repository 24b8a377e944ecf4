models:
  - name: thetamart__fits_history
    description: "One row per published run, exam and main lesson: the fit to its calibration population."
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: track
        data_type: text
        description: "{{ doc('thetamart_track') }}"
      - name: year
        data_type: integer
        description: "{{ doc('thetamart_year') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: fit_id
        data_type: text
        description: "{{ doc('thetamart_fit_id') }}"
      - name: status
        data_type: text
        description: Either fitted, or the reason that the lesson is not estimable.
      - name: explanation
        data_type: text
        description: Why there is no fit and what to do, in words.
      - name: converged
        data_type: boolean
        description: "{{ doc('thetamart_converged') }}"
      - name: n_items
        data_type: integer
        description: Questions of the lesson.
      - name: n_persons
        data_type: integer
        description: People in the fit.
      - name: n_invalid_score
        data_type: integer
        description: People who sat the exam and are left out for want of a valid score in the lesson.
      - name: n_no_attempt
        data_type: integer
        description: People who sat the exam and are left out because they attempted nothing in the lesson.
      - name: n_no_estimable_response
        data_type: integer
        description: Kept people who are not in the fit, because they answered no estimable question.
      - name: absent_rows
        data_type: bigint
        description: Pairs of kept person and question that have no response row.
      - name: absent_means
        data_type: text
        description: "{{ doc('thetamart_absent_means') }}"
      - name: log_likelihood
        data_type: double precision
        description: The marginal log-likelihood at the estimates, without the prior.
      - name: reliability
        data_type: double precision
        description: Variance of the abilities, over that variance plus their mean squared error.
      - name: model
        data_type: text
        description: The item response model.
      - name: prior
        data_type: text
        description: The prior's numbers as JSON, or none.
      - name: prior_weight
        data_type: double precision
        description: >-
          The share of an estimate's precision that the prior supplies, as the median over questions.
      - name: is_prior_dominated
        data_type: boolean
        description: Whether the prior outweighs the data.
      - name: ability_sd
        data_type: double precision
        description: "The SD of ability: estimated in the Rasch and partial credit models, otherwise 1."
      - name: ability_sd_se
        data_type: double precision
        description: Its standard error, where it is estimated.
      - name: options
        data_type: jsonb
        description: "JSON: every option of the fit."
      - name: iterations
        data_type: integer
        description: Steps that the optimiser took.
      - name: n_nodes
        data_type: integer
        description: Points of the grid on which ability was integrated.
      - name: input_hash
        data_type: text
        description: Hash of the scored responses. It does not depend on row order or student ids.
      - name: estimator_version
        data_type: integer
        description: Rises with every change that moves an estimate.
      - name: fitted_in_run_id
        data_type: bigint
        description: The run that computed the fit. Later runs on the same responses reuse it.
      - name: n_outside_population
        data_type: integer
        description: People who are scored but not calibrated, being outside calibration_population.
      - name: n_after_freeze
        data_type: integer
        description: People who came after the freeze, and are scored on its parameters.
      - name: n_erased
        data_type: integer
        description: Students whose rows have since been erased on request.
      - name: population
        data_type: text
        description: The rules of calibration_population that the fit was made under. Null means everyone.
      - name: is_frozen
        data_type: boolean
        description: Whether the parameters are those of a freeze.
      - name: is_quarantined
        data_type: boolean
        description: Whether the exam is quarantined, so that these are the results of an earlier run.

  - name: thetamart__fits
    description: >-
      One row per exam and main lesson: the fit to its calibration population. Shows the published run.
    columns: *columns
