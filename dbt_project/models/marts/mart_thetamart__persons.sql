-- One row per exam, main lesson and person who sat the exam: kept, or left out with the reason.
with sittings as (
    select * from {{ ref('int_thetamart__sittings') }} where {{ thetamart_pending() }}
),

catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__collapsed_responses') }} where {{ thetamart_pending() }}
),

lesson_scores as (
    select * from {{ ref('stg_thetamart__lesson_scores') }} where {{ thetamart_pending() }}
),

lessons as (
    select distinct
        exam_key,
        lesson_key,
        lesson_id,
        exam_key in (select lesson_scores.exam_key from lesson_scores) as needs_valid_score
    from catalog
),

persons as (
    select distinct
        exam_key,
        person_number,
        person_key
    from sittings
    where is_active
),

valid_scores as (
    select distinct
        sittings.exam_key,
        sittings.person_number,
        lesson_scores.lesson_id
    from lesson_scores
    inner join sittings
        on lesson_scores.exam_key = sittings.exam_key and lesson_scores.request_key = sittings.request_key
    where lesson_scores.is_valid and sittings.is_active
)

select
    lessons.exam_key,
    lessons.lesson_key,
    persons.person_number,
    persons.person_key,
    coalesce(cardinality(answers.preferences), 0) as n_rows,
    coalesce(answers.n_copies, 0) as n_copies,
    coalesce(answers.n_attempted, 0) as n_attempted,
    case
        when lessons.needs_valid_score and valid_scores.lesson_id is null then 'invalid_score'
        when coalesce(answers.n_attempted, 0) = 0 then 'no_attempt'
        else 'kept'
    end as outcome
from lessons
inner join persons on lessons.exam_key = persons.exam_key
-- The score that counts is that of the canonical lesson, whichever row a response sat under.
left join valid_scores
    on
        lessons.exam_key = valid_scores.exam_key
        and lessons.lesson_id = valid_scores.lesson_id
        and persons.person_number = valid_scores.person_number
left join answers
    on
        lessons.exam_key = answers.exam_key
        and lessons.lesson_key = answers.lesson_key
        and persons.person_number = answers.person_number
