models:
  - name: thetamart__item_options_history
    description: One row per published run, exam, content item and option that was chosen.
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
      - name: option
        data_type: text
        description: The option in capitals, (no answer), or (other) for all beyond the 12 most chosen.
      - name: is_key
        data_type: boolean
        description: Whether the option is scored right.
      - name: n
        data_type: integer
        description: People who chose the option.
      - name: proportion
        data_type: double precision
        description: The share who chose it.
      - name: mean_rest
        data_type: double precision
        description: Their mean score on the other questions.
      - name: r_rest
        data_type: double precision
        description: Correlation of choosing it with the score on the other questions.
      - name: share_fifth_1
        data_type: double precision
        description: The share who chose it in the lowest fifth on the other questions.
      - name: share_fifth_2
        data_type: double precision
        description: The share who chose it in the second fifth on the other questions.
      - name: share_fifth_3
        data_type: double precision
        description: The share who chose it in the middle fifth on the other questions.
      - name: share_fifth_4
        data_type: double precision
        description: The share who chose it in the fourth fifth on the other questions.
      - name: share_fifth_5
        data_type: double precision
        description: The share who chose it in the highest fifth on the other questions.

  - name: thetamart__item_options
    description: One row per exam, content item and option that was chosen. Shows the published run.
    columns: *columns
