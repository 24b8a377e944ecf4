models:
  - name: thetamart__item_thresholds_history
    description: >-
      One row per published run, exam, content item and pair of neighbouring scores, in the part-mark
      models.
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: from_score
        data_type: integer
        description: The lower of two neighbouring scores that people got.
      - name: to_score
        data_type: integer
        description: The higher of the two.
      - name: intercept
        data_type: double precision
        description: The log odds of to_score against the lowest score, at ability 0.
      - name: threshold
        data_type: double precision
        description: The ability at which both scores are equally likely.
      - name: threshold_se
        data_type: double precision
        description: Standard error of the threshold.

  - name: thetamart__item_thresholds
    description: >-
      One row per exam, content item and pair of neighbouring scores, in the part-mark models. Shows the
      published run.
    columns: *columns
