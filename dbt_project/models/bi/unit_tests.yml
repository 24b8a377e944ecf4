unit_tests:
  - name: thetamart__a_question_mean_needs_every_converged_fit
    model: thetamart__study_question_means_history
    given:
      - input: ref('thetamart__study_estimates_history')
        format: csv
        rows: |
          content_id,converged,a,b
          sound,true,1,-1
          sound,true,2,0
          sound,false,,
          flat,true,0.25,9
          flat,true,0,
          flat,false,,
    expect:
      format: csv
      rows: |
        content_id,n_fits,mean_a,mean_b
        sound,2,1.5,-0.5
        flat,2,0.125,

  - name: thetamart__lesson_means_count_what_they_leave_out
    model: thetamart__study_lesson_means_history
    given:
      - input: ref('thetamart__study_question_means_history')
        format: csv
        rows: |
          lesson_id,year,mean_a,mean_b
          both_years,1,1,0
          both_years,1,1,1
          both_years,1,4,
          both_years,2,2,2
          new,2,3,3
    expect:
      format: csv
      rows: |
        lesson_id,year,mean_a,median_a,mean_b,n_without_b,is_common
        both_years,1,2,1,0.5,1,true
        both_years,2,2,2,2,0,true
        new,2,3,3,3,0,false

  - name: thetamart__the_overview_weights_common_lessons_equally
    model: thetamart__study_track_overview_history
    given:
      - input: ref('thetamart__study_lesson_means_history')
        format: csv
        rows: |
          year,n_questions,mean_a,mean_b,is_common
          1,90,1,0,true
          1,10,2,1,true
          1,10,9,9,false
    expect:
      rows: [{year: 1, n_lessons: 2, mean_a: 1.5, mean_b: 0.5, median_b: 0.5}]
