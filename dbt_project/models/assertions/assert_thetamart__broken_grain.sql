-- One row per kept person who has a content item twice in the mart, or no attempted response in a lesson.
with sheets as (
    select * from {{ ref('mart_thetamart__sheets') }} where {{ thetamart_pending() }}
),

lessons as (
    select * from {{ ref('mart_thetamart__lessons') }} where {{ thetamart_pending() }}
),

people as (
    select
        exam_key,
        lesson_key,
        person_key,
        sum(n_rows) > max(n_items) as has_repeats,
        sum(n_attempted) > 0 as has_attempt
    from sheets
    group by person_key, lesson_key, exam_key
)

select
    people.exam_key,
    lessons.exam_id,
    lessons.lesson_id,
    case
        when people.has_repeats then 'a person has two rows for one content item'
        else 'a kept person has no attempted response'
    end as problem,
    1::bigint as n_rows,
    people.person_key
from people
inner join lessons on people.exam_key = lessons.exam_key and people.lesson_key = lessons.lesson_key
where people.has_repeats or not people.has_attempt
