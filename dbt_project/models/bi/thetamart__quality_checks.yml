models:
  - name: thetamart__quality_checks
    description: >-
      One row per verdict of an assertion or expectation, in any run: those that failed are never published.
    columns:
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: checked_at
        data_type: timestamp with time zone
        description: When the check ran.
      - name: kind
        data_type: text
        description: Either assertion (SQL) or expectation (Great Expectations).
      - name: check_name
        data_type: text
        description: The check's name.
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: passed
        data_type: boolean
        description: Whether the exam met the check.
      - name: problem
        data_type: text
        description: "{{ doc('thetamart_problem') }}"
      - name: n_failing
        data_type: bigint
        description: Rows that failed.
      - name: look_in
        data_type: text
        description: The private table that holds the failing rows.
      - name: fingerprint
        data_type: text
        description: "{{ doc('thetamart_fingerprint') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
