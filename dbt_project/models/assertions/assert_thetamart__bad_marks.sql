-- One row per mark that cannot be used, and per subject that is declared or spelt in two ways.
with marks as (
    select * from {{ ref('int_thetamart__read_marks') }} where {{ thetamart_pending() }}
),

conflicts as (
    select * from {{ ref('mart_thetamart__marks') }} where {{ thetamart_pending() }} and is_conflict
),

subjects as (
    select * from {{ ref('mart_thetamart__subjects') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

faults as (
    select
        marks.exam_key,
        marks.subject,
        marks.student_id,
        marks.given_mark,
        case
            when marks.student_id is null or marks.subject is null then 'the student or the subject is empty'
            when marks.mark is null and not marks.is_absent then 'a mark is neither a number nor in absent_marks'
            when marks.mark < 0 or marks.mark > subjects.max_mark then 'a mark is outside 0 to ' || subjects.max_mark
            when conflicts.is_conflict then 'one student has two different marks'
        end as problem
    from marks
    left join subjects on marks.exam_key = subjects.exam_key and marks.subject = subjects.subject
    left join conflicts
        on
            marks.exam_key = conflicts.exam_key
            and marks.person_key = conflicts.person_key
            and marks.subject = conflicts.subject

    union all

    select
        exam_key,
        subject,
        null as student_id,
        null as given_mark,
        case
            when is_conflict then 'the subject is declared twice, differently'
            when max_mark not between 1 and 1000 or max_mark != floor(max_mark)
                then 'max_mark is not a whole number from 1 to 1,000'
            when count(*) over (partition by exam_key, lower(btrim(subject))) > 1
                then 'the subject has a second spelling that differs only in letter case or spaces'
        end as problem
    from subjects
)

select
    faults.exam_key,
    fingerprints.cohort,
    faults.subject,
    faults.problem,
    1::bigint as n_rows,
    faults.student_id,
    faults.given_mark
from faults
inner join fingerprints on faults.exam_key = fingerprints.exam_key
where faults.problem is not null
