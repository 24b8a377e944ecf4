models:
  - name: stg_thetamart__decisions
    description: >-
      One row per question that the setting question_decisions excludes or rekeys in the current run.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: is_excluded
        description: Whether a user excluded the question.
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: new_key
        description: The key that a user gave the question, or null.
