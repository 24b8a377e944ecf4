models:
  - name: thetamart__group_scores_history
    description: >-
      One row per published run, exam, main lesson and group of students. The groups of an attribute that
      are too small to show share one row, with no name and no figures.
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
      - name: attribute
        data_type: text
        description: "{{ doc('thetamart_attribute') }}"
      - name: value
        data_type: text
        description: "{{ doc('thetamart_value') }}"
      - name: n_persons
        data_type: integer
        description: People in the group.
      - name: mean_theta
        data_type: double precision
        description: The group's mean ability.
      - name: sd_theta
        data_type: double precision
        description: The standard deviation of the group's abilities.
      - name: is_withheld
        data_type: boolean
        description: >-
          True on the row that stands for groups under min_group_size and people without a value.

  - name: thetamart__group_scores
    description: >-
      One row per exam, main lesson and group of students. The groups of an attribute that are too small to
      show share one row, with no name and no figures. Shows the published run.
    columns: *columns
