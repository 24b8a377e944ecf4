models:
  - name: thetamart__linked_person_scores_history
    description: One row per published run, linked exam, main lesson and kept person, on the common scale.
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
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: theta
        data_type: double precision
        description: Ability on the common scale.
      - name: theta_se
        data_type: double precision
        description: Its error of measurement, without linking error.
      - name: link_se
        data_type: double precision
        description: >-
          The linking error at this value. It is shared by the whole exam, so it does not average out.

  - name: thetamart__linked_person_scores
    description: >-
      One row per linked exam, main lesson and kept person, on the common scale. Shows the published run.
    columns: *columns
