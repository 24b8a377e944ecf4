models:
  - name: int_thetamart__scored_answers
    description: >-
      One row per exam and distinct answer, with its content item and its status, or why it is left out.
      Every join is a left join on a unique key, so no answer vanishes or multiplies.
    columns:
      - name: exam_key
        description: "{{ doc('thetamart_exam_key') }}"
      - name: answer_number
        description: "{{ doc('thetamart_answer_number') }}"
      - name: question_key
        description: "{{ doc('thetamart_question_key') }}"
      - name: question_id
        description: "{{ doc('thetamart_question_id') }}"
      - name: lesson_key
        description: "{{ doc('thetamart_lesson_key') }}"
      - name: item_key
        description: "{{ doc('thetamart_item_key') }}"
      - name: exclusion
        description: "{{ doc('thetamart_exclusion') }}"
      - name: answer_status
        description: "{{ doc('thetamart_answer_status') }}"
      - name: status
        description: One of correct, wrong, partial, omitted, not_reached and not_presented.
      - name: chosen_option
        description: "{{ doc('thetamart_chosen_option') }}"
      - name: score
        description: "{{ doc('thetamart_score') }}"
      - name: fault
        description: Why the answer cannot be scored, or null.
      - name: preference
        description: "{{ doc('thetamart_preference') }}"
      - name: status_number
        description: Equal for equal statuses within an exam.
      - name: option_number
        description: Equal for equal options within an exam. Null without an option.
