models:
  - name: stg_thetamart__settings
    description: "One row: the settings that preparation needs, as the current run stored them."
    columns:
      - name: run_id
        description: "{{ doc('thetamart_run_id') }}"
      - name: allow_orphans
        description: Whether orphans are counted instead of stopping the build.
      - name: absent_means
        description: "{{ doc('thetamart_absent_means') }}"
      - name: repeat_sittings
        description: >-
          Which of a student's sittings is taken: first or last. Null means that they must agree.
      - name: score_by
        description: Which decides where status and key disagree. Null stops the build.
      - name: absent_marks
        description: What stands for no mark, in lower case.
      - name: question_decisions
        description: "JSON: the setting question_decisions."
      - name: status_codes
        description: JSON from each status code of the inputs to its status.
