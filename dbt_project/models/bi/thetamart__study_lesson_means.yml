models:
  - name: thetamart__study_lesson_means_history
    description: >-
      One row per published run, track, main lesson and year, with equal weight per question. Every question
      counted has a value in every fit, so this is also the mean over fits of their means.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: track
        data_type: text
        description: "{{ doc('thetamart_track') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: year
        data_type: integer
        description: "{{ doc('thetamart_year') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: sample_size
        data_type: integer
        description: "{{ doc('thetamart_sample_size') }}"
      - name: n_fits
        data_type: bigint
        description: "{{ doc('thetamart_n_fits') }}"
      - name: n_questions
        data_type: bigint
        description: Content items of the lesson.
      - name: mean_a
        data_type: double precision
        description: Mean over the fits of the mean slope of the questions.
      - name: median_a
        data_type: double precision
        description: Median of the questions' mean slopes.
      - name: n_without_a
        data_type: bigint
        description: Questions left out of mean_a, because some fit has no slope for them.
      - name: mean_b
        data_type: double precision
        description: Mean over the fits of the mean difficulty of the questions.
      - name: median_b
        data_type: double precision
        description: Median of the questions' mean difficulties.
      - name: n_without_b
        data_type: bigint
        description: Questions left out of mean_b, because some fit withholds their difficulty.
      - name: is_common
        data_type: boolean
        description: >-
          Whether the lesson has both means in every year of its track, and so enters the overview.
      - name: is_linked
        data_type: boolean
        description: "{{ doc('thetamart_is_linked') }}"

  - name: thetamart__study_lesson_means
    description: >-
      One row per track, main lesson and year, with equal weight per question. Every question counted has a
      value in every fit, so this is also the mean over fits of their means. Shows the published run.
    columns: *columns
