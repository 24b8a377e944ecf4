exposures:
  - name: thetamart__dashboard
    label: Exam dashboard
    type: dashboard
    description: What a BI tool reads as the reader role.
    owner: {name: Your data team}
    depends_on:
      - ref('thetamart__fits')
      - ref('thetamart__group_scores')
      - ref('thetamart__item_parameters')
      - ref('thetamart__join_audit')
      - ref('thetamart__person_scores')
      - ref('thetamart__quality_checks')
      - ref('thetamart__runs')

  - name: thetamart__report
    label: thetamart report
    type: analysis
    description: The workbooks, the PDF and the HTML page that thetamart report writes.
    owner: {name: Your data team}
    depends_on:
      - ref('thetamart__fits_history')
      - ref('thetamart__item_curves_history')
      - ref('thetamart__item_parameters_history')
      - ref('thetamart__join_audit_history')
      - ref('thetamart__person_scores_history')
      - ref('thetamart__runs_history')
      - ref('thetamart__study_lesson_means_history')
      - ref('thetamart__study_question_means_history')
      - ref('thetamart__study_requests_history')
      - ref('thetamart__study_sweep_history')
      - ref('thetamart__study_track_overview_history')
      - ref('thetamart__quality_checks')
      - ref('thetamart__item_dif_history')
      - ref('thetamart__links_history')
      - ref('thetamart__link_anchors_history')
      - ref('thetamart__link_trends_history')
      - ref('thetamart__linked_item_parameters_history')
      - ref('thetamart__score_conversions_history')
      - ref('thetamart__cohorts_history')
      - ref('thetamart__subject_summaries_history')
      - ref('thetamart__subject_parameters_history')
      - ref('thetamart__subject_intervals_history')
      - ref('thetamart__subject_pairs_history')
      - ref('thetamart__mark_conversions_history')
      - ref('thetamart__editing_sensitivity_history')
      - ref('thetamart__student_ranks_history')
      - ref('thetamart__quarantined_exams_history')
      - ref('thetamart__cut_scores_history')
      - ref('thetamart__item_flags_history')
      - ref('thetamart__item_options_history')
      - ref('thetamart__item_statistics_history')
      - ref('thetamart__item_thresholds_history')
      - ref('thetamart__lesson_reviews_history')
      - ref('thetamart__question_decisions_history')
