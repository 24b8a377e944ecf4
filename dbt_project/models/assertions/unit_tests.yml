unit_tests:
  - name: thetamart__empty_and_duplicated_ids_are_found
    model: assert_thetamart__broken_keys
    given:
      - &fingerprints
        input: ref('stg_thetamart__fingerprints')
        rows: [{exam_key: 0}, {exam_key: 1, exam_id: e}]
      - input: ref('stg_thetamart__exams')
        rows: [{exam_key: 1, exam_id: e}, {exam_key: 0}]
      - input: ref('stg_thetamart__lessons')
        rows: [{exam_key: 1, lesson_id: l}, {exam_key: 1, lesson_id: l}]
      - input: ref('stg_thetamart__questions')
        rows: [{exam_key: 1, question_id: q, exam_id: e, lesson_id: l}]
      - input: ref('stg_thetamart__requests')
        rows: [{exam_key: 1, request_id: r, exam_id: e, student_id: s}, {exam_key: 1, request_id: t, exam_id: e}]
      - input: ref('stg_thetamart__lesson_scores')
        rows:
          - {exam_key: 1, request_id: r, lesson_id: l, is_valid: true}
          - {exam_key: 1, request_id: r, lesson_id: l, is_valid: false}
      - input: ref('stg_thetamart__student_groups')
        rows:
          - {exam_key: 1, student_id: s, attribute: school, value: north}
          - {exam_key: 1, student_id: s, attribute: school, value: south}
    expect:
      format: csv
      rows: |
        row_id,problem
        ,exams.exam_id is empty
        l,lessons.lesson_id is duplicated
        q,questions.content_id is empty
        t,requests.student_id is empty
        r,lesson_scores says both valid and invalid for one request and lesson
        s,student_groups has two values for one student and attribute

  - name: thetamart__orphans_are_found
    model: assert_thetamart__orphans
    given:
      - *fingerprints
      - input: ref('stg_thetamart__settings')
        rows: [{allow_orphans: false}]
      - input: ref('stg_thetamart__lessons')
        rows: [{exam_key: 1, lesson_id: l}, {exam_key: 1, lesson_id: m, parent_lesson_id: no_parent}]
      - input: ref('stg_thetamart__questions')
        rows: [{exam_key: 1, lesson_id: l}, {exam_key: 1, lesson_id: no_lesson}]
      - input: ref('stg_thetamart__requests')
        rows: [{exam_key: 1, exam_id: e}, {exam_key: 0, exam_id: no_exam}]
      - input: ref('stg_thetamart__lesson_scores')
        rows: [{exam_key: 1, lesson_id: l, request_id: no_sitting}]
      - input: ref('stg_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (0, null::integer, 'no_request', array[1, 2, 3])
          ) as sheets (exam_key, request_key, request_id, answer_numbers)
      - input: ref('stg_thetamart__answers')
        rows: [{exam_key: 1, question_id: no_question, n_rows: 4}, {exam_key: 1, question_key: 1, n_rows: 9}]
    expect:
      format: csv
      rows: |
        missing_id,n_rows
        no_parent,1
        no_lesson,1
        no_exam,1
        no_sitting,1
        no_request,3
        no_question,4

  - name: thetamart__a_cycle_of_lessons_is_found
    model: assert_thetamart__lesson_cycles
    given:
      - *fingerprints
      - input: ref('stg_thetamart__lessons')
        format: csv
        rows: |
          exam_key,lesson_id,parent_lesson_id
          1,main,
          1,egg,hen
          1,hen,egg
          1,chick,hen
    expect:
      rows: [{lesson_id: egg}, {lesson_id: hen}]

  - name: thetamart__content_in_two_main_lessons_is_found
    model: assert_thetamart__contested_content
    given:
      - *fingerprints
      - input: ref('int_thetamart__listings')
        format: csv
        rows: |
          exam_key,question_id,content_id,main_lesson_id,is_claim
          1,1,contested,maths,true
          1,2,contested,physics,true
          1,3,listed_twice,maths,true
          1,4,listed_twice,maths,true
          1,5,listed_twice,physics,false
    expect:
      rows: [{content_id: contested, lesson_id: maths}, {content_id: contested, lesson_id: physics}]

  - name: thetamart__unscorable_responses_are_found
    model: assert_thetamart__unscorable_responses
    given:
      - *fingerprints
      - input: ref('int_thetamart__catalog')
        rows: []
      - input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,answer_number,question_id,fault
          1,1,sound,
          1,2,mapped,no_status
          1,3,left_out,no_status
          1,4,left_out_unknown,unknown_status
      - input: ref('int_thetamart__response_tallies')
        format: csv
        rows: |
          exam_key,answer_number,exclusion,n_rows
          1,1,,5
          1,2,,6
          1,3,inactive_request,7
          1,4,inactive_request,8
    expect:
      rows: [{question_id: mapped, n_rows: 6}, {question_id: left_out_unknown, n_rows: 8}]

  - name: thetamart__each_conflicting_copy_is_listed
    model: assert_thetamart__conflicting_copies
    given:
      - *fingerprints
      - input: ref('int_thetamart__catalog')
        rows: [{exam_key: 1, item_key: 1}, {exam_key: 1, item_key: 2}]
      - input: ref('int_thetamart__sittings')
        rows: [{exam_key: 1, request_key: 1, request_id: r, person_number: 1, is_active: true}]
      - input: ref('stg_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (1, 1, null, array[1, 2, 3])
          ) as sheets (exam_key, request_key, request_id, answer_numbers)
      - input: ref('int_thetamart__collapsed_responses')
        format: sql
        rows: |
          select * from (values
              (1, 1, array[1])
          ) as t (exam_key, person_number, conflicting_items)
      - input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,answer_number,item_key,question_id,answer_status
          1,1,1,main,correct
          1,2,1,copy,wrong
          1,3,2,other,wrong
    expect:
      format: csv
      rows: |
        request_id,question_id,answer_status
        r,main,correct
        r,copy,wrong

  - name: thetamart__a_question_without_responses_is_found
    model: assert_thetamart__unanswered_questions
    given:
      - &lesson
        input: ref('mart_thetamart__lessons')
        rows: [{exam_key: 1, lesson_key: 1, exam_id: e, lesson_id: l, n_kept: 3, n_questions: 2}]
      - input: ref('mart_thetamart__questions')
        format: sql
        rows: |
          select * from (values
              (1, 1, 'l', 'q1', 'answered', 1),
              (1, 1, 'l', 'q2', 'unanswered', 0)
          ) as t (exam_key, lesson_key, lesson_id, question_id, content_id, n_responses)
    expect:
      rows: [{content_id: unanswered}]

  - name: thetamart__absent_rows_need_a_declared_meaning
    model: assert_thetamart__undeclared_absences
    given:
      - input: ref('mart_thetamart__lessons')
        format: csv
        rows: |
          lesson_id,absent_rows,absent_means
          complete,0,
          declared,5,omitted
          undeclared,5,
          misspelt,5,omited
    expect:
      rows: [{lesson_id: undeclared}, {lesson_id: misspelt}]

  - name: thetamart__repeats_and_people_without_attempts_are_found
    model: assert_thetamart__broken_grain
    given:
      - *lesson
      - input: ref('mart_thetamart__sheets')
        format: sql
        rows: |
          select * from (values
              (1, 1, '00000000-0000-0000-0000-000000000001'::uuid, 1, 1, 1),
              (1, 1, '00000000-0000-0000-0000-000000000002'::uuid, 2, 1, 1),
              (1, 1, '00000000-0000-0000-0000-000000000003'::uuid, 1, 1, 0)
          ) as t (exam_key, lesson_key, person_key, n_rows, n_items, n_attempted)
    expect:
      rows:
        - {problem: a person has two rows for one content item}
        - {problem: a kept person has no attempted response}

  - name: thetamart__a_lost_row_unbalances_the_audit
    model: assert_thetamart__unbalanced_audit
    given:
      - input: ref('mart_thetamart__join_audit')
        rows:
          - &balanced
            exam_id: balanced
            raw_rows: 30
            orphan_rows: 1
            superseded_rows: 2
            inactive_request_rows: 2
            repeat_sitting_rows: 1
            deleted_question_rows: 4
            inactive_question_rows: 5
            excluded_question_rows: 2
            unselected_lesson_rows: 4
            mapped_rows: 9
            collapsed_rows: 2
            distinct_rows: 7
            kept_rows: 4
            invalid_score_rows: 2
            no_attempt_rows: 1
          - {<<: *balanced, exam_id: mapping, raw_rows: 31}
          - {<<: *balanced, exam_id: collapse, collapsed_rows: 0}
          - {<<: *balanced, exam_id: filter, kept_rows: 1}
    expect:
      rows: [{exam_id: mapping, n_rows: 1}, {exam_id: collapse, n_rows: 2}, {exam_id: filter, n_rows: 3}]

  - name: thetamart__results_must_cover_the_lesson_and_claim_no_more
    model: assert_thetamart__incomplete_results
    given:
      - input: ref('mart_thetamart__lessons')
        format: csv
        rows: |
          exam_id,lesson_id,n_questions,n_kept
          e,fitted,5,50
          e,refused,5,50
          e,absent,5,50
          e,short,5,50
          e,unconverged,5,50
          e,unscored,5,50
          e,unsampled,5,50
      - input: ref('stg_thetamart__run_results')
        format: csv
        rows: |
          exam_id,lesson_id,converged,n_items,n_estimated,n_scored,lacks_samples
          e,fitted,true,5,4,50,false
          e,refused,false,5,0,,false
          e,short,true,4,4,50,false
          e,unconverged,false,5,5,,false
          e,unscored,true,5,5,49,false
          e,unsampled,true,5,5,50,true
    expect:
      rows: [{lesson_id: absent}, {lesson_id: short}, {lesson_id: unconverged}, {lesson_id: unscored}, {lesson_id: unsampled}]

  - name: thetamart__marks_out_of_range_and_second_spellings_are_found
    model: assert_thetamart__bad_marks
    given:
      - *fingerprints
      - input: ref('mart_thetamart__marks')
        rows: []
      - input: ref('mart_thetamart__subjects')
        format: csv
        rows: |
          exam_key,subject,max_mark
          1,art,50
          1,music,100
          1,Music,100
      - input: ref('int_thetamart__read_marks')
        format: csv
        rows: |
          exam_key,student_id,subject,mark,is_absent
          1,highest,art,50,false
          1,absent,art,,true
          1,above,art,50.5,false
          1,unreadable,art,,false
    expect:
      format: csv
      rows: |
        subject,student_id
        art,above
        art,unreadable
        music,
        Music,

  - name: thetamart__a_repeat_must_agree_with_itself
    model: assert_thetamart__repeat_sittings
    given:
      - *fingerprints
      - input: ref('int_thetamart__sittings')
        format: csv
        rows: |
          exam_key,request_key,request_id,is_repeat,is_unordered
          1,1,sound,true,false
          1,2,conflicting,true,false
          1,3,unordered,false,true
      - input: ref('stg_thetamart__sheets')
        format: sql
        rows: |
          select * from (values (1, 1, array[1, 1]), (1, 2, array[1, 2])) as t (exam_key, request_key, answer_numbers)
      - input: ref('int_thetamart__scored_answers')
        format: csv
        rows: |
          exam_key,answer_number,item_key,status_number
          1,1,1,1
          1,2,1,2
    expect:
      rows: [{request_id: conflicting}, {request_id: unordered}]
