-- One row per kept person who has a content item twice in the mart, or no attempted response in a lesson.
with responses as (
    select * from {{ ref('mart_thetamart__responses') }} where {{ thetamart_pending() }}
),

persons as (
    select * from {{ ref('mart_thetamart__persons') }} where {{ thetamart_pending() }}
),

lessons as (
    select * from {{ ref('mart_thetamart__lessons') }} where {{ thetamart_pending() }}
),

answers as (
    select
        exam_key,
        lesson_key,
        person_number,
        count(*) > count(distinct item_key) as has_repeats,
        bool_or(status in ('correct', 'wrong', 'partial')) as has_attempt
    from responses
    group by person_number, lesson_key, exam_key
)

select
    persons.exam_key,
    lessons.exam_id,
    lessons.lesson_id,
    case
        when answers.has_repeats then 'a person has two rows for one content item'
        else 'a kept person has no attempted response'
    end as problem,
    1::bigint as n_rows,
    persons.person_key
from persons
inner join lessons on persons.exam_key = lessons.exam_key and persons.lesson_key = lessons.lesson_key
left join answers
    on
        persons.exam_key = answers.exam_key
        and persons.lesson_key = answers.lesson_key
        and persons.person_number = answers.person_number
where persons.outcome = 'kept' and (answers.has_repeats or answers.has_attempt is not true)
