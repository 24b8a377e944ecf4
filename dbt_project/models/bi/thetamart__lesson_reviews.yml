models:
  - name: thetamart__lesson_reviews_history
    description: >-
      One row per published run, exam and main lesson that has a fit: what the review found in it as a
      whole.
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
      - name: alpha
        data_type: double precision
        description: Cronbach's alpha.
      - name: mean_q3
        data_type: double precision
        description: The mean Q3 of the lesson's pairs.
      - name: eigenvalue
        data_type: double precision
        description: The largest eigenvalue of the Q3 matrix.
      - name: simulated_eigenvalue
        data_type: double precision
        description: Its mean in data simulated from the fit.
      - name: is_multidimensional
        data_type: boolean
        description: Whether some questions share more than ability explains.
      - name: n_unusual_persons
        data_type: integer
        description: People whose person_fit is below the cut.
      - name: notes
        data_type: text
        description: What could not be checked, and why.

  - name: thetamart__lesson_reviews
    description: >-
      One row per exam and main lesson that has a fit: what the review found in it as a whole. Shows the
      published run.
    columns: *columns
