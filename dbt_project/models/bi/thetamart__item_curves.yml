models:
  - name: thetamart__item_curves_history
    description: >-
      One row per published run, exam, content item and band of ability: the observed proportion correct.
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
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: theta
        data_type: double precision
        description: Mean ability within a band half an SD wide.
      - name: n_persons
        data_type: double precision
        description: People in the band, each spread over the bands by their posterior. At least 10.
      - name: proportion_correct
        data_type: double precision
        description: The share of the question's marks that the band got.

  - name: thetamart__item_curves
    description: >-
      One row per exam, content item and band of ability: the observed proportion correct. Shows the
      published run.
    columns: *columns
