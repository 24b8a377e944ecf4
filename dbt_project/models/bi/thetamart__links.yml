models:
  - name: thetamart__links_history
    description: >-
      One row per published run, exam, main lesson and method: the constants of a link, or why there is
      none.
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
      - name: method
        data_type: text
        description: The method that gave these constants.
      - name: is_applied
        data_type: boolean
        description: Whether the linked views use this method's constants.
      - name: status
        data_type: text
        description: linked, or why not.
      - name: explanation
        data_type: text
        description: The status in words, with what to do.
      - name: slope
        data_type: double precision
        description: A in theta' = A theta + B, from this exam's scale to the common one.
      - name: intercept
        data_type: double precision
        description: B in theta' = A theta + B.
      - name: slope_se
        data_type: double precision
        description: The slope's standard error, from the choice of anchors and the sampling of people.
      - name: intercept_se
        data_type: double precision
        description: The intercept's standard error, from the choice of anchors and the sampling of people.
      - name: design
        data_type: text
        description: >-
          What ties the exam to compared_with: common_items, common_persons or equivalent_groups.
      - name: compared_with
        data_type: text
        description: >-
          The next exam on the way to the base, or the bank. Without a link, the one that came closest.
      - name: path
        data_type: text[]
        description: The exams from this one to the base.
      - name: bank_version
        data_type: integer
        description: The version of the item bank that was used.
      - name: n_shared_items
        data_type: integer
        description: Questions that both forms have, within one content scope.
      - name: n_shared_persons
        data_type: integer
        description: Student ids that both exams have. They link only if link_designs says so.
      - name: n_anchors
        data_type: integer
        description: The shared questions that passed the screen.
      - name: anchor_share
        data_type: double precision
        description: Anchors as a share of the lesson's questions.
      - name: anchor_b_min
        data_type: double precision
        description: The difficulty of the easiest anchor, on the exam's own scale.
      - name: anchor_b_max
        data_type: double precision
        description: The difficulty of the hardest anchor, on the exam's own scale.
      - name: anchor_b_sd
        data_type: double precision
        description: The SD of the anchors' difficulties.
      - name: lesson_b_sd
        data_type: double precision
        description: The SD of all the lesson's difficulties.
      - name: n_anchor_subtopics
        data_type: integer
        description: Subtopics that have an anchor.
      - name: n_subtopics
        data_type: integer
        description: Subtopics that have a question.
      - name: step_slope
        data_type: double precision
        description: The slope of the first step alone, to the scale of compared_with.
      - name: step_intercept
        data_type: double precision
        description: The intercept of the first step alone.

  - name: thetamart__links
    description: >-
      One row per exam, main lesson and method: the constants of a link, or why there is none. Shows the
      published run.
    columns: *columns
