models:
  - name: thetamart__item_pairs_history
    description: >-
      One row per published run, exam, main lesson and pair of questions whose Q3 is 0.1 over the lesson's
      mean.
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
      - name: other_content_id
        data_type: text
        description: The other question of the pair.
      - name: n
        data_type: integer
        description: People who saw both questions.
      - name: q3
        data_type: double precision
        description: Correlation of the two questions' residuals.
      - name: excess
        data_type: double precision
        description: Q3 less the lesson's mean Q3.
      - name: p_bonferroni
        data_type: double precision
        description: The p-value of Q3, times the number of pairs.

  - name: thetamart__item_pairs
    description: >-
      One row per exam, main lesson and pair of questions whose Q3 is 0.1 over the lesson's mean. Shows the
      published run.
    columns: *columns
