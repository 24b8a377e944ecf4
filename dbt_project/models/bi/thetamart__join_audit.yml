models:
  - name: thetamart__join_audit_history
    description: "One row per published run and exam: where each raw response row went."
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
      - name: attendance
        data_type: integer
        description: "{{ doc('thetamart_attendance') }}"
      - name: is_superseded
        data_type: boolean
        description: "{{ doc('thetamart_is_superseded') }}"
      - name: raw_rows
        data_type: bigint
        description: "{{ doc('thetamart_raw_rows') }}"
      - name: orphan_rows
        data_type: bigint
        description: Rows whose request, question, lesson or exam does not exist. Needs allow_orphans.
      - name: superseded_rows
        data_type: bigint
        description: Rows of a superseded exam.
      - name: inactive_request_rows
        data_type: bigint
        description: Rows of inactive sittings.
      - name: deleted_question_rows
        data_type: bigint
        description: Rows of deleted questions.
      - name: inactive_question_rows
        data_type: bigint
        description: Rows of inactive or voided questions.
      - name: excluded_question_rows
        data_type: bigint
        description: Rows of questions that question_decisions excludes.
      - name: unselected_lesson_rows
        data_type: bigint
        description: Rows of content that no selected main lesson claims.
      - name: mapped_rows
        data_type: bigint
        description: Rows that reached a catalog item. Equal to distinct_rows plus collapsed_rows.
      - name: collapsed_rows
        data_type: bigint
        description: Extra copies of an answer, dropped because they agree with the one that was kept.
      - name: distinct_rows
        data_type: bigint
        description: >-
          Pairs of person and content. Equal to kept_rows, invalid_score_rows and no_attempt_rows together.
      - name: invalid_score_rows
        data_type: bigint
        description: Distinct rows of people without a valid score in the main lesson.
      - name: no_attempt_rows
        data_type: bigint
        description: Distinct rows of people who attempted nothing in the main lesson.
      - name: kept_rows
        data_type: bigint
        description: Distinct rows that enter calibration.
      - name: fingerprint
        data_type: text
        description: "{{ doc('thetamart_fingerprint') }}"
      - name: repeat_sitting_rows
        data_type: bigint
        description: Rows of sittings that repeat_sittings did not take.
      - name: is_quarantined
        data_type: boolean
        description: Whether the exam is quarantined, so that these are the results of an earlier run.

  - name: thetamart__join_audit
    description: "One row per exam: where each raw response row went. Shows the published run."
    columns: *columns
