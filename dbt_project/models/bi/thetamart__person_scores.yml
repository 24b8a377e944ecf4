models:
  - name: thetamart__person_scores_history
    description: One row per published run, exam, main lesson and kept person.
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
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: theta
        data_type: double precision
        description: Ability (EAP, or WLE if set), on the scale of this exam and lesson alone.
      - name: theta_se
        data_type: double precision
        description: The posterior SD of an EAP, or the standard error of a WLE.
      - name: person_fit
        data_type: double precision
        description: >-
          The statistic lz*: about standard normal, and far below zero for an unusual pattern of answers.
      - name: n_items
        data_type: integer
        description: Questions that count in this person's score.
      - name: n_correct
        data_type: integer
        description: Those of them that the person got right.
      - name: fit_id
        data_type: text
        description: "{{ doc('thetamart_fit_id') }}"
      - name: calibration_role
        data_type: text
        description: calibrated, outside_population or after_freeze.
      - name: is_quarantined
        data_type: boolean
        description: Whether the exam is quarantined, so that these are the results of an earlier run.

  - name: thetamart__person_scores
    description: One row per exam, main lesson and kept person. Shows the published run.
    columns: *columns
