models:
  - name: thetamart__link_anchors_history
    description: >-
      One row per published run, exam, main lesson and question shared with the form that it was compared
      with.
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
      - name: base_exam_id
        data_type: text
        description: "{{ doc('thetamart_base_exam_id') }}"
      - name: compared_with
        data_type: text
        description: >-
          The next exam on the way to the base, or the bank. Without a link, the one that came closest.
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: status
        data_type: text
        description: kept, drifted, not_answered, unusable or excluded.
      - name: evidence
        data_type: text
        description: Why it was set aside, in words.
      - name: a
        data_type: double precision
        description: The slope in this exam, on its own scale.
      - name: b
        data_type: double precision
        description: The difficulty in this exam, on its own scale.
      - name: reference_a
        data_type: double precision
        description: The slope in compared_with, on that form's scale.
      - name: reference_b
        data_type: double precision
        description: The difficulty in compared_with, on that form's scale.
      - name: rmsd
        data_type: double precision
        description: The root mean square gap between its two linked curves, over this exam's people.
      - name: chi2
        data_type: double precision
        description: Wald's statistic for equal slope and intercept, after linking.
      - name: p_bonferroni
        data_type: double precision
        description: Its p value, times the number of shared questions.
      - name: slope_change
        data_type: double precision
        description: How far the step's slope moves if this anchor is left out.
      - name: intercept_change
        data_type: double precision
        description: How far the step's intercept moves if this anchor is left out.

  - name: thetamart__link_anchors
    description: >-
      One row per exam, main lesson and question shared with the form that it was compared with. Shows the
      published run.
    columns: *columns
