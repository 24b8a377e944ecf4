models:
  - name: thetamart__item_flags_history
    description: "One row per published run, exam, main lesson and flag on a question: the review's queue."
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
      - name: queue_position
        data_type: integer
        description: Place in the lesson's queue. 1 is the worst.
      - name: content_id
        data_type: text
        description: "{{ doc('thetamart_content_id') }}"
      - name: flag
        data_type: text
        description: >-
          One of key_error, dif, local_dependence, misfit, weak_discrimination and not_estimable.
      - name: suggested_key
        data_type: text
        description: The option that behaves like the right answer, if there is one.
      - name: evidence
        data_type: text
        description: Why it is flagged, in plain words.

  - name: thetamart__item_flags
    description: >-
      One row per exam, main lesson and flag on a question: the review's queue. Shows the published run.
    columns: *columns
