models:
  - name: thetamart__quarantined_exams_history
    description: One row per published run and exam that it did not read.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: reason
        data_type: text
        description: Why the user set the exam aside.
      - name: raw_rows
        data_type: bigint
        description: The response rows that were not read.
      - name: results_run_id
        data_type: bigint
        description: The run whose results are shown in its place. Null if it has none.

  - name: thetamart__quarantined_exams
    description: One row per exam that it did not read. Shows the published run.
    columns: *columns
