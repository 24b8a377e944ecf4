models:
  - name: thetamart__item_dif_history
    description: >-
      One row per published run, exam, content item, attribute and focal group that is large enough.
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
      - name: attribute
        data_type: text
        description: "{{ doc('thetamart_attribute') }}"
      - name: reference_group
        data_type: text
        description: The largest group, unless dif_reference names another.
      - name: focal_group
        data_type: text
        description: The group that is compared with it.
      - name: n_reference
        data_type: integer
        description: People of the reference group who saw the question.
      - name: n_focal
        data_type: integer
        description: People of the focal group who saw it.
      - name: matched_on
        data_type: text
        description: Either total score or, where some questions were not seen, ability.
      - name: mh_odds_ratio
        data_type: double precision
        description: Mantel-Haenszel odds ratio. Above 1 favours the reference group.
      - name: mh_delta
        data_type: double precision
        description: Its logarithm times -2.35. Negative means harder for the focal group.
      - name: mh_delta_se
        data_type: double precision
        description: Standard error of mh_delta.
      - name: mh_chi2
        data_type: double precision
        description: Mantel-Haenszel chi-square, with continuity correction.
      - name: mh_p
        data_type: double precision
        description: Its p-value.
      - name: ets_class
        data_type: text
        description: A is negligible, B moderate and C large.
      - name: lr_uniform
        data_type: double precision
        description: Logistic regression chi-square for the group.
      - name: lr_nonuniform
        data_type: double precision
        description: Logistic regression chi-square for group by score.
      - name: lr_p
        data_type: double precision
        description: The p-value of both together.
      - name: delta_r2
        data_type: double precision
        description: The rise in Nagelkerke's R-squared from both together.

  - name: thetamart__item_dif
    description: >-
      One row per exam, content item, attribute and focal group that is large enough. Shows the published
      run.
    columns: *columns
