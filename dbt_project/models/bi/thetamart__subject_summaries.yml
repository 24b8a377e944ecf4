models:
  - name: thetamart__subject_summaries_history
    description: >-
      One row per published run, cohort and subject: scaled or why not, and its statistics before and after.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: status
        data_type: text
        description: scaled, or why not.
      - name: explanation
        data_type: text
        description: The status in words.
      - name: max_mark
        data_type: integer
        description: The subject's highest possible mark.
      - name: required_group
        data_type: text
        description: An eligible student needs a subject of each such group.
      - name: n_students
        data_type: integer
        description: Students.
      - name: kelly_adjustment
        data_type: double precision
        description: >-
          Kelly's shift, in points out of 100. Above zero, the subject is marked harder than the others.
      - name: mark_mean
        data_type: double precision
        description: The mean of the raw marks. Null under min_group_size students.
      - name: mark_sd
        data_type: double precision
        description: The SD of the raw marks. Null under min_group_size students.
      - name: mark_min
        data_type: double precision
        description: The lowest of the raw marks. Null under min_group_size students.
      - name: mark_median
        data_type: double precision
        description: The median of the raw marks. Null under min_group_size students.
      - name: mark_max
        data_type: double precision
        description: The highest of the raw marks. Null under min_group_size students.
      - name: measurement_mean
        data_type: double precision
        description: The mean of the measurements. Null under min_group_size students.
      - name: measurement_sd
        data_type: double precision
        description: The SD of the measurements. Null under min_group_size students.
      - name: measurement_min
        data_type: double precision
        description: The lowest of the measurements. Null under min_group_size students.
      - name: measurement_median
        data_type: double precision
        description: The median of the measurements. Null under min_group_size students.
      - name: measurement_max
        data_type: double precision
        description: The highest of the measurements. Null under min_group_size students.

  - name: thetamart__subject_summaries
    description: >-
      One row per cohort and subject: scaled or why not, and its statistics before and after. Shows the
      published run.
    columns: *columns
