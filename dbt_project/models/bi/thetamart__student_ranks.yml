models:
  - name: thetamart__student_ranks_history
    description: One row per published run, cohort and student.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: n_subjects
        data_type: integer
        description: The student's marks.
      - name: n_unscaled
        data_type: integer
        description: Those of them in unscaled subjects.
      - name: profile_sd
        data_type: double precision
        description: The population SD of the student's measurements.
      - name: profile_flag
        data_type: text
        description: over_1_sd or over_2_sd, in error SDs of the Standard Instrument.
      - name: is_eligible
        data_type: boolean
        description: Whether the student has enough subjects, and one of each required group.
      - name: reason
        data_type: text
        description: >-
          Why there is no firm rank: too_few_subjects, no_required_subject, no_scaled_subject or
          unscaled_subject.
      - name: aggregate
        data_type: double precision
        description: >-
          The mean of the best measurements. Null if the student is not ranked, or is provisional.
      - name: aggregate_se
        data_type: double precision
        description: Its error of measurement.
      - name: rank
        data_type: integer
        description: >-
          1 plus the students with a higher aggregate, so ties share a rank. Provisional students count at
          their lowest.
      - name: percentile
        data_type: double precision
        description: The percentage of ranked students below, with half of those tied.
      - name: is_provisional
        data_type: boolean
        description: Whether an unscaled subject could change the aggregate.
      - name: aggregate_low
        data_type: double precision
        description: The aggregate if unscaled marks are worth the cohort's lowest measurement.
      - name: aggregate_high
        data_type: double precision
        description: The aggregate if they are worth its highest.
      - name: rank_best
        data_type: integer
        description: The best rank that the student can have, whatever the unscaled marks are worth.
      - name: rank_worst
        data_type: integer
        description: The worst such rank.

  - name: thetamart__student_ranks
    description: One row per cohort and student. Shows the published run.
    columns: *columns
