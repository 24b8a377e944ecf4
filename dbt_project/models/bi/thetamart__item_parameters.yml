models:
  - name: thetamart__item_parameters_history
    description: One row per published run, exam, main lesson and content item.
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: question_id
        data_type: text
        description: "{{ doc('thetamart_question_id') }}"
      - name: position
        data_type: integer
        description: "{{ doc('thetamart_position') }}"
      - name: n
        data_type: integer
        description: "The effective N: people whose response to this question entered calibration."
      - name: n_correct
        data_type: integer
        description: Those of them who were right, or got full marks.
      - name: a
        data_type: double precision
        description: >-
          Slope (discrimination), without the factor 1.7. Negative if stronger students do worse.
      - name: b
        data_type: double precision
        description: Difficulty, -d / a. Null where the slope's 95% interval includes zero.
      - name: c
        data_type: double precision
        description: The 3PL's chance of a right answer at the lowest ability.
      - name: d
        data_type: double precision
        description: "Intercept: the log odds of a right answer at ability 0."
      - name: a_se
        data_type: double precision
        description: Standard error of a.
      - name: b_se
        data_type: double precision
        description: Standard error of b.
      - name: c_se
        data_type: double precision
        description: Standard error of c.
      - name: d_se
        data_type: double precision
        description: Standard error of d.
      - name: stability
        data_type: text
        description: "The question's label: stable, imprecise, unreliable or not_estimable."
      - name: a_stability
        data_type: text
        description: The label of a alone.
      - name: b_stability
        data_type: text
        description: The label of b alone.
      - name: reason
        data_type: text
        description: Why the question is not stable, as a short code.
      - name: used_in_scores
        data_type: boolean
        description: False if the question has no estimate, or exactly repeats an earlier one.
      - name: information
        data_type: double precision
        description: >-
          Mean Fisher information over the lesson's abilities. Null unless the slope is positive.
      - name: information_percentile
        data_type: double precision
        description: Rank of that information within the exam and lesson, from 0 to 100.
      - name: information_label
        data_type: text
        description: HIGH for the top quarter, LOW for the bottom quarter, otherwise MEDIUM.
      - name: fit_id
        data_type: text
        description: "{{ doc('thetamart_fit_id') }}"
      - name: is_quarantined
        data_type: boolean
        description: Whether the exam is quarantined, so that these are the results of an earlier run.

  - name: thetamart__item_parameters
    description: One row per exam, main lesson and content item. Shows the published run.
    columns: *columns
