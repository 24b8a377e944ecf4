unit_tests:
  - name: thetamart__people_need_a_valid_main_lesson_score_and_an_attempt
    description: A valid subtopic score does not count. Exam 2 has no lesson scores, so it needs none.
    model: mart_thetamart__persons
    given:
      - input: ref('int_thetamart__catalog')
        format: csv
        rows: |
          exam_key,lesson_key,lesson_id
          1,1,main
          2,1,main
      - input: ref('int_thetamart__sittings')
        format: csv
        rows: |
          exam_key,request_key,person_number,is_active
          1,1,1,true
          1,2,2,true
          1,3,3,true
          1,4,4,true
          1,5,5,true
          1,6,6,false
          2,7,7,true
      - input: ref('stg_thetamart__lesson_scores')
        format: csv
        rows: |
          exam_key,request_key,lesson_id,is_valid
          1,1,main,true
          1,1,main,true
          1,2,main,false
          1,3,subtopic,true
          1,4,main,true
          1,5,main,true
      - input: ref('int_thetamart__collapsed_responses')
        format: sql
        rows: |
          select * from (values
              (1, 1, 1, array[1], 2, 1),
              (1, 1, 2, array[1], 1, 1),
              (1, 1, 3, array[1], 1, 1),
              (1, 1, 4, array[1], 1, 0),
              (2, 1, 7, array[1], 1, 1)
          ) as t (exam_key, lesson_key, person_number, preferences, n_copies, n_attempted)
    expect:
      format: csv
      rows: |
        person_number,n_rows,n_copies,outcome
        1,1,2,kept
        2,1,1,invalid_score
        3,1,1,invalid_score
        4,1,1,no_attempt
        5,0,0,no_attempt
        7,1,1,kept

  - name: thetamart__only_kept_people_have_sheets
    model: mart_thetamart__sheets
    given:
      - input: ref('mart_thetamart__persons')
        format: csv
        rows: |
          exam_key,lesson_key,person_number,outcome
          1,1,1,kept
          1,2,1,invalid_score
      - input: ref('int_thetamart__collapsed_responses')
        format: sql
        rows: |
          select * from (values
              (1, 1, 1, array[10, 30], 2, 2),
              (1, 2, 1, array[20], 1, 1)
          ) as t (exam_key, lesson_key, person_number, preferences, n_items, n_attempted)
    expect:
      rows: [{lesson_key: 1, n_rows: 2}]

  - name: thetamart__a_sheet_unfolds_into_its_responses
    model: mart_thetamart__responses
    given:
      - &sheets
        input: ref('mart_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (1, 1, 1, array[10, 20]),
              (1, 1, 2, array[10])
          ) as t (exam_key, lesson_key, person_number, preferences)
      - &answers
        input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,preference,item_key,status
          1,10,1,wrong
          1,20,2,correct
          1,30,2,wrong
    expect:
      format: csv
      rows: |
        person_number,item_key,status
        1,1,wrong
        1,2,correct
        2,1,wrong

  - name: thetamart__answers_are_counted
    model: mart_thetamart__answers
    given: [*sheets, *answers]
    expect:
      rows: [{item_key: 1, n_rows: 2}, {item_key: 2, n_rows: 1}]

  - name: thetamart__questions_count_responses_and_see_part_marks
    model: mart_thetamart__questions
    given:
      - input: ref('int_thetamart__catalog')
        format: csv
        rows: |
          exam_key,item_key,max_score
          1,1,2
          1,2,2
          1,3,
      - input: ref('int_thetamart__listings')
        rows: []
      - input: ref('mart_thetamart__answers')
        format: csv
        rows: |
          exam_key,item_key,status,score,n_rows
          1,1,correct,2,1
          1,1,omitted,0,1
          1,2,correct,1,1
          1,3,not_presented,,1
    expect:
      format: csv
      rows: |
        item_key,n_responses,is_part_marked
        1,2,false
        2,1,true
        3,0,false

  - name: thetamart__lessons_count_their_people_and_absent_rows
    model: mart_thetamart__lessons
    given:
      - input: ref('stg_thetamart__settings')
        rows: [{absent_means: omitted}]
      - input: ref('stg_thetamart__exams')
        rows: [{exam_key: 1, exam_id: e, absent_means: not_presented}]
      - input: ref('stg_thetamart__lessons')
        rows: [{exam_key: 1, lesson_id: main}]
      - input: ref('int_thetamart__catalog')
        rows: [&item {exam_key: 1, lesson_key: 1, lesson_id: main}, *item, *item]
      - input: ref('mart_thetamart__persons')
        format: csv
        rows: |
          exam_key,lesson_key,n_rows,outcome
          1,1,3,kept
          1,1,1,kept
          1,1,0,no_attempt
    expect:
      rows: [{n_questions: 3, n_kept: 2, n_no_attempt: 1, absent_rows: 2, absent_means: not_presented}]

  - name: thetamart__the_audit_adds_up_each_fate
    model: mart_thetamart__join_audit
    given:
      - input: ref('stg_thetamart__fingerprints')
        rows: [{exam_key: 0, raw_rows: 0}, {exam_key: 1, exam_id: e, raw_rows: 20}]
      - input: ref('stg_thetamart__exams')
        rows: [{exam_key: 1, exam_id: e}]
      - input: ref('int_thetamart__response_tallies')
        format: csv
        rows: |
          exam_key,exclusion,n_rows
          1,,9
          1,,6
          1,inactive_request,5
      - input: ref('mart_thetamart__persons')
        format: csv
        rows: |
          exam_key,n_rows,n_copies,outcome
          1,7,10,kept
          1,4,5,invalid_score
    expect:
      format: csv
      rows: |
        raw_rows,inactive_request_rows,mapped_rows,collapsed_rows,distinct_rows,invalid_score_rows,kept_rows
        20,5,15,4,11,4,7

  - name: thetamart__a_person_is_in_a_group_once
    model: mart_thetamart__groups
    given:
      - input: ref('int_thetamart__sittings')
        rows: [&sitting {exam_key: 1, student_id: s}, *sitting]
      - input: ref('stg_thetamart__student_groups')
        format: csv
        rows: |
          exam_key,student_id,attribute,value
          1,s,school,north
          1,s,gender,
          1,absentee,school,south
    expect:
      rows: [{attribute: school, value: north}]

  - name: thetamart__subjects_get_defaults_and_groups
    model: mart_thetamart__subjects
    given:
      - input: ref('stg_thetamart__marks')
        rows: [{subject: art}, {subject: english}]
      - input: ref('stg_thetamart__subjects')
        format: csv
        rows: |
          subject,max_mark,required_group
          english,50,Language
          literature,,language
          music,40,no
          music,60,no
    expect:
      format: csv
      rows: |
        subject,max_mark,required_group,is_conflict
        art,100,,false
        english,50,Language,false
        literature,100,Language,false
        music,60,,true

  - name: thetamart__equal_marks_count_once_and_different_ones_conflict
    model: mart_thetamart__marks
    given:
      - input: ref('mart_thetamart__subjects')
        rows: [{exam_key: 1, subject: art}, {exam_key: 1, subject: music}, {exam_key: 1, subject: latin}]
      - input: ref('int_thetamart__read_marks')
        format: csv
        rows: |
          exam_key,subject,mark,is_absent
          1,art,50,false
          1,art,50,false
          1,music,50,false
          1,music,51,false
          1,latin,,true
    expect:
      format: csv
      rows: |
        subject,mark,n_rows,n_absent,is_conflict
        art,50,2,0,false
        music,50,2,0,true
        latin,,1,1,false
