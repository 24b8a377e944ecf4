models:
  - name: int_thetamart__listings
    description: >-
      One row per question row: a listing of a content item under a lesson. It says whether the listing
      claims the content for a main lesson, or why its responses are left out.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: question_key
        description: "{{ doc('thetamart_question_key') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: content_id
        description: "{{ doc('thetamart_content_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: main_lesson_id
        description: The main lesson at the top of this lesson's ancestry.
      - name: position
        description: "{{ doc('thetamart_position') }}"
      - name: answer_key
        description: "{{ doc('thetamart_answer_key') }}"
      - name: is_rekeyed
        description: Whether answer_key comes from a user's decision.
      - name: max_score
        description: "{{ doc('thetamart_max_score') }}"
      - name: is_direct
        description: Whether the question row lies directly under a main lesson.
      - name: is_claim
        description: Whether this row claims its content for a selected main lesson.
      - name: exclusion
        description: "{{ doc('thetamart_exclusion') }}"
