models:
  - name: thetamart__question_decisions_history
    description: One row per published run and question that a user excluded or rekeyed.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: published_by
        data_type: text
        description: The database user who published it.
      - name: is_excluded
        data_type: boolean
        description: Whether a user excluded the question.
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: new_key
        data_type: text
        description: The key that a user gave the question, or null.
      - name: reason
        data_type: text
        description: The user's reason.

  - name: thetamart__question_decisions
    description: One row per question that a user excluded or rekeyed. Shows the published run.
    columns: *columns
