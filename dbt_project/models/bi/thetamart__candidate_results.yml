models:
  - name: thetamart__candidate_results_history
    description: One row per published run, exam, main lesson with a reporting scale, and kept person.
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
      - name: score
        data_type: double precision
        description: The reported score.
      - name: score_se
        data_type: double precision
        description: The score's error of measurement, before rounding.
      - name: level
        data_type: text
        description: The highest level whose cut the score reaches.
      - name: percentile
        data_type: double precision
        description: The percentage of candidates with a lower score, with half of those tied.
      - name: scale_exam_id
        data_type: text
        description: The exam whose scale the reporting scale rests on. Null if that is an imported bank.
      - name: is_quarantined
        data_type: boolean
        description: Whether the exam is quarantined, so that these are the results of an earlier run.

  - name: thetamart__candidate_results
    description: >-
      One row per exam, main lesson with a reporting scale, and kept person. Shows the published run.
    columns: *columns
