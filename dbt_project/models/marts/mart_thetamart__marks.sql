-- One row per cohort, student and subject. An absent student's mark is null, never zero.
with marks as (
    select * from {{ ref('int_thetamart__read_marks') }} where {{ thetamart_pending() }}
),

subjects as (
    select * from {{ ref('mart_thetamart__subjects') }} where {{ thetamart_pending() }}
)

select
    marks.exam_key,
    marks.person_key,
    marks.subject,
    min(marks.mark) as mark,
    min(subjects.max_mark) as max_mark,
    count(*)::integer as n_rows,
    count(*) filter (where marks.is_absent)::integer as n_absent,
    coalesce(min(marks.mark) != max(marks.mark), false) as is_conflict
from marks
inner join subjects on marks.exam_key = subjects.exam_key and marks.subject = subjects.subject
group by marks.person_key, marks.subject, marks.exam_key
