models:
  - name: assert_thetamart__contested_content
    description: One row per listing of a content item that more than one selected main lesson claims.
    config:
      meta:
        remedy: Leave each content item in one main lesson, or deselect the other lesson.
    data_tests:
      - thetamart_no_rows:
          name: thetamart__no_contested_content
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: problem
        description: "{{ doc('thetamart_problem') }}"
      - name: n_rows
        description: "{{ doc('thetamart_n_rows') }}"
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
