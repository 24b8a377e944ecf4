models:
  - name: mart_thetamart__lessons
    description: One row per exam and main lesson to calibrate, with its people counted.
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: lesson_key
        data_type: integer
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: exam_id
        data_type: text
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        data_type: text
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: lesson_name
        data_type: text
        description: "{{ doc('thetamart_lesson_name') }}"
      - name: n_questions
        data_type: integer
        description: Content items of the lesson.
      - name: n_kept
        data_type: integer
        description: People who enter calibration and get a score.
      - name: n_invalid_score
        data_type: integer
        description: People who sat the exam and are left out for want of a valid score in the lesson.
      - name: n_no_attempt
        data_type: integer
        description: People who sat the exam and are left out because they attempted nothing in the lesson.
      - name: absent_rows
        data_type: bigint
        description: Pairs of kept person and question that have no response row.
      - name: absent_means
        data_type: text
        description: "{{ doc('thetamart_absent_means') }}"
