unit_tests:
  - name: thetamart__subtopics_reach_their_main_lesson_at_any_depth
    description: The main lesson's selection counts, and a cycle or a missing parent leads nowhere.
    model: int_thetamart__lesson_roots
    given:
      - input: ref('stg_thetamart__lessons')
        format: csv
        rows: |
          exam_key,lesson_id,parent_lesson_id,is_selected
          1,main,,true
          1,chapter,main,false
          1,topic,chapter,false
          1,egg,hen,true
          1,hen,egg,true
          1,stray,gone,true
    expect:
      format: csv
      rows: |
        lesson_id,main_lesson_id,is_selected
        main,main,true
        chapter,main,true
        topic,main,true

  - name: thetamart__a_main_lesson_row_decides_the_claim
    description: Subtopic rows claim content only where it has no live main-lesson row.
    model: int_thetamart__listings
    given:
      - input: ref('stg_thetamart__decisions')
        rows: []
      - input: ref('stg_thetamart__exams')
        rows: [{exam_key: 1, exam_id: e, is_superseded: false}]
      - input: ref('int_thetamart__lesson_roots')
        format: csv
        rows: |
          exam_key,lesson_id,main_lesson_id,is_selected
          1,maths,maths,true
          1,physics,physics,true
          1,optics,physics,true
          1,survey,survey,false
      - input: ref('stg_thetamart__questions')
        format: csv
        rows: |
          exam_key,question_id,content_id,lesson_id,is_active,is_deleted
          1,direct,a,maths,true,false
          1,overruled,a,optics,true,false
          1,only_subtopic,b,optics,true,false
          1,deleted_direct,c,maths,true,true
          1,heir,c,optics,true,false
          1,unselected_direct,d,survey,true,false
          1,under_unselected,d,optics,true,false
    expect:
      format: csv
      rows: |
        question_id,is_claim,exclusion
        direct,true,
        overruled,false,
        only_subtopic,true,
        deleted_direct,false,deleted_question
        heir,true,
        unselected_direct,false,unselected_lesson
        under_unselected,false,unselected_lesson

  - name: thetamart__every_question_outside_the_catalog_has_a_reason
    description: A duplicated exam does not multiply its questions either.
    model: int_thetamart__listings
    given:
      - input: ref('stg_thetamart__decisions')
        rows: [{exam_key: 1, content_id: e, is_excluded: true}]
      - input: ref('stg_thetamart__exams')
        format: csv
        rows: |
          exam_key,exam_id,is_superseded
          1,current,false
          1,current,false
          2,old,true
      - input: ref('int_thetamart__lesson_roots')
        format: csv
        rows: |
          exam_key,lesson_id,main_lesson_id,is_selected
          0,maths,maths,true
          1,maths,maths,true
          2,maths,maths,true
      - input: ref('stg_thetamart__questions')
        format: csv
        rows: |
          exam_key,question_id,content_id,lesson_id,is_active,is_deleted
          1,inactive,a,maths,false,false
          1,no_lesson,b,gone,true,false
          2,of_old_exam,c,maths,true,false
          0,no_exam,d,maths,true,false
          1,ruled_out,e,maths,true,false
    expect:
      format: csv
      rows: |
        question_id,is_claim,exclusion
        inactive,false,inactive_question
        no_lesson,false,orphan
        of_old_exam,false,superseded
        no_exam,false,orphan
        ruled_out,false,excluded_question

  - name: thetamart__the_catalog_has_each_claimed_content_once
    model: int_thetamart__catalog
    given:
      - input: ref('int_thetamart__listings')
        format: csv
        rows: |
          exam_key,question_id,content_id,main_lesson_id,position,is_claim
          1,later,a,physics,9,true
          1,first,a,physics,2,true
          1,overruled,b,physics,1,false
          1,direct,b,maths,3,true
          1,unclaimed,c,survey,4,false
    expect:
      format: csv
      rows: |
        lesson_key,item_key,lesson_id,content_id,question_id
        2,1,physics,a,first
        1,2,maths,b,direct

  - name: thetamart__a_student_has_one_keyed_pseudonym_everywhere
    description: The expected keys are the first half of SHA-256("outer" + SHA-256("inner" + id)).
    model: int_thetamart__sittings
    given:
      - input: ref('stg_thetamart__pseudonym_secret')
        rows: [{inner_key: inner, outer_key: outer}]
      - input: ref('stg_thetamart__settings')
        rows: [{run_id: 1}]
      - input: ref('stg_thetamart__requests')
        rows:
          - {exam_key: 1, request_key: 1, student_id: "007"}
          - {exam_key: 1, request_key: 2, student_id: "7"}
          - {exam_key: 1, request_key: 3, student_id: "007"}
          - {exam_key: 2, request_key: 4, student_id: "007"}
    expect:
      format: csv
      rows: |
        request_key,person_number,person_key
        1,1,56a810d0-f163-1497-4611-b141af3d0e10
        2,2,3feab6cd-7938-1a5b-1025-5264a74624e0
        3,1,56a810d0-f163-1497-4611-b141af3d0e10
        4,4,56a810d0-f163-1497-4611-b141af3d0e10

  - name: thetamart__answers_are_scored_by_status_code_or_key
    model: int_thetamart__scored_answers
    given:
      - input: ref('stg_thetamart__settings')
        rows: [{status_codes: '{"T": "correct", "F": "wrong", "-": "omitted"}'}]
      - &keyed_listing
        input: ref('int_thetamart__listings')
        rows: [{exam_key: 1, question_key: 1, content_id: a, answer_key: A | c, max_score: 1}]
      - &catalog
        input: ref('int_thetamart__catalog')
        rows: [{exam_key: 1, content_id: a, item_key: 5}]
      - input: ref('stg_thetamart__answers')
        format: csv
        rows: |
          exam_key,answer_number,question_key,answer_status,chosen_option,score
          1,1,1,T,,
          1,2,1,-,,
          1,3,1,,a,
          1,4,1,,C,
          1,5,1,,B,
          1,6,1,maybe,,
          1,7,1,,,
          1,8,1,T,B,
          1,9,1,T,,2
          1,10,,F,,
    expect:
      format: csv
      rows: |
        answer_number,item_key,status,fault,exclusion
        1,5,correct,,
        2,5,omitted,,
        3,5,correct,,
        4,5,correct,,
        5,5,wrong,,
        6,5,,unknown_status,
        7,5,,no_status,
        8,5,correct,status_contradicts_key,
        9,5,correct,score_out_of_range,
        10,,wrong,,orphan

  - name: thetamart__score_by_key_overrules_the_status
    model: int_thetamart__scored_answers
    given:
      - input: ref('stg_thetamart__settings')
        rows: [{score_by: key, status_codes: '{"T": "correct", "F": "wrong"}'}]
      - *keyed_listing
      - *catalog
      - input: ref('stg_thetamart__answers')
        format: csv
        rows: |
          exam_key,answer_number,question_key,answer_status,chosen_option
          1,1,1,T,B
          1,2,1,F,A
          1,3,1,T,
    expect:
      format: csv
      rows: |
        answer_number,status,fault
        1,wrong,
        2,correct,
        3,correct,

  - name: thetamart__every_raw_row_is_tallied_under_one_fate
    model: int_thetamart__response_tallies
    given:
      - input: ref('int_thetamart__sittings')
        format: csv
        rows: |
          exam_key,request_key,is_active
          1,1,true
          1,2,false
      - input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,answer_number,exclusion
          1,1,
          1,2,deleted_question
      - input: ref('stg_thetamart__answers')
        rows: [{exam_key: 1, answer_number: 1, n_rows: 4}, {exam_key: 1, answer_number: 2, n_rows: 2}]
      - input: ref('stg_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (1, 1, null, array[1, 1, 2]),
              (1, 2, null, array[1, 2]),
              (1, null::integer, null, array[1])
          ) as sheets (exam_key, request_key, request_id, answer_numbers)
    expect:
      format: csv
      rows: |
        answer_number,exclusion,n_rows
        1,,2
        2,deleted_question,1
        1,inactive_request,1
        2,inactive_request,1
        1,orphan,1

  - name: thetamart__copies_collapse_only_if_they_agree
    description: Person 1 has copies that agree, 2 to 4 differ in status, option and score, and 5 sat twice.
    model: int_thetamart__collapsed_responses
    given:
      - input: ref('int_thetamart__sittings')
        format: csv
        rows: |
          exam_key,request_key,person_number,is_active
          1,1,1,true
          1,2,2,true
          1,3,3,true
          1,4,4,true
          1,5,5,true
          1,6,5,true
          1,7,1,false
      - input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,lesson_key,item_key,answer_number,preference,status_number,option_number,score,exclusion
          1,1,1,1,20,1,,,
          1,1,1,2,10,1,1,0.5,
          1,1,1,3,30,2,,,
          1,1,1,4,40,1,2,,
          1,1,1,5,50,1,,1,
          1,1,1,6,60,2,,,deleted_question
      - input: ref('stg_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (1, 1, null, array[1, 2, 2, 6]),
              (1, 2, null, array[1, 3]),
              (1, 3, null, array[2, 4]),
              (1, 4, null, array[2, 5]),
              (1, 5, null, array[1]),
              (1, 6, null, array[3]),
              (1, 7, null, array[3])
          ) as sheets (exam_key, request_key, request_id, answer_numbers)
    expect:
      format: sql
      rows: |
        select * from (values
            (1, 1, 1, array[10], 1, 3, 0, null),
            (1, 1, 2, array[20], 1, 2, 0, array[1]),
            (1, 1, 3, array[10], 1, 2, 0, array[1]),
            (1, 1, 4, array[10], 1, 2, 0, array[1]),
            (1, 1, 5, array[20], 1, 2, 0, array[1])
        ) as t (exam_key, lesson_key, person_number, preferences, n_items, n_copies, n_attempted, conflicting_items)

  - name: thetamart__a_mark_is_a_number_an_absence_or_unreadable
    model: int_thetamart__read_marks
    given:
      - input: ref('stg_thetamart__pseudonym_secret')
        rows: [{inner_key: inner, outer_key: outer}]
      - input: ref('stg_thetamart__settings')
        rows: [{absent_marks: '["", "absent", "-1"]'}]
      - input: ref('stg_thetamart__marks')
        rows: [{mark: " 61.5"}, {mark: "0"}, {mark: ABSENT}, {mark: null}, {mark: "-1"}, {mark: NaN}, {mark: "6,5"}]
    expect:
      format: csv
      rows: |
        mark,is_absent
        61.5,false
        0,false
        ,true
        ,true
        ,true
        ,false
        ,false
