models:
  - name: thetamart__cut_scores_history
    description: One row per published run, exam, main lesson and cut score.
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
      - name: level
        data_type: text
        description: The level that begins at this cut.
      - name: cut_score
        data_type: double precision
        description: The least score of the level.
      - name: share_reaching
        data_type: double precision
        description: The share of candidates at or above the cut.
      - name: accuracy
        data_type: double precision
        description: The share of candidates on the same side of the cut as their true ability.
      - name: consistency
        data_type: double precision
        description: The share who would fall on the same side in a second sitting.
      - name: scale
        data_type: jsonb
        description: The reporting scale, as it was set.

  - name: thetamart__cut_scores
    description: One row per exam, main lesson and cut score. Shows the published run.
    columns: *columns
