models:
  - name: thetamart__item_statistics_history
    description: >-
      One row per published run, exam, main lesson and content item: classical statistics and fit.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: mean_score
        data_type: double precision
        description: The mean score.
      - name: p
        data_type: double precision
        description: The mean score over the highest score.
      - name: item_total_r
        data_type: double precision
        description: Correlation with the total score.
      - name: item_rest_r
        data_type: double precision
        description: Correlation with the score on the other questions.
      - name: s_x2
        data_type: double precision
        description: Orlando and Thissen's chi-square, summed over booklets.
      - name: s_x2_df
        data_type: double precision
        description: Its degrees of freedom.
      - name: s_x2_p
        data_type: double precision
        description: Its p-value.
      - name: bend_z
        data_type: double precision
        description: >-
          Score test for a bend in the curve, or for another slope where the model fixes it, as a z value.
      - name: rmsd
        data_type: double precision
        description: Root mean square gap between observed and modelled curve, as a share of the marks.
      - name: infit
        data_type: double precision
        description: Information-weighted mean square residual at the EAP.
      - name: outfit
        data_type: double precision
        description: Unweighted mean square residual at the EAP.

  - name: thetamart__item_statistics
    description: >-
      One row per exam, main lesson and content item: classical statistics and fit. Shows the published run.
    columns: *columns
