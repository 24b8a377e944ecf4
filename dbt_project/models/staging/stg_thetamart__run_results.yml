models:
  - name: stg_thetamart__run_results
    description: >-
      One row per exam and lesson: what the current run has stored for it, before anything is published.
    columns:
      - name: exam_id
        description: "{{ doc('thetamart_exam_id') }}"
      - name: lesson_id
        description: "{{ doc('thetamart_lesson_id') }}"
      - name: converged
        description: "{{ doc('thetamart_converged') }}"
      - name: n_items
        description: Questions of the lesson.
      - name: n_estimated
        description: Questions that have a slope.
      - name: n_scored
        description: People who have a row of scores.
      - name: lacks_samples
        description: Whether a sample that the run asks for has no fit of the right size.
      - name: is_reviewed
        description: Whether the lesson has a review under the run's cuts.
