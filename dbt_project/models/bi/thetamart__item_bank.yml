models:
  - name: thetamart__item_bank
    description: One row per track, main lesson and banked question, as the bank stands now.
    columns:
      - name: track
        data_type: text
        description: "{{ doc('thetamart_track') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: content_scope
        data_type: text
        description: Content ids name the same question only within one scope.
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: a
        data_type: double precision
        description: The slope, on the common scale.
      - name: b
        data_type: double precision
        description: The difficulty, on the common scale.
      - name: c
        data_type: double precision
        description: The probability of guessing, in the 3PL.
      - name: d
        data_type: double precision
        description: The intercept, on the common scale.
      - name: a_se
        data_type: double precision
        description: The slope's standard error.
      - name: b_se
        data_type: double precision
        description: The difficulty's standard error, without linking error.
      - name: bank_version
        data_type: integer
        description: The version that added the question.
      - name: exam_id
        data_type: text
        description: The exam that the values come from. Null if they were imported.
      - name: base_exam_id
        data_type: text
        description: "{{ doc('thetamart_base_exam_id') }}"
      - name: source
        data_type: text
        description: The run or the file that the version was made from.
      - name: created_at
        data_type: timestamp with time zone
        description: When this was recorded.
      - name: created_by
        data_type: text
        description: Who recorded it, and under which database role.
