-- One row per exam and distinct answer of kept people, with how many gave it.
with sheets as (
    select * from {{ ref('mart_thetamart__sheets') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }} where {{ thetamart_pending() }}
),

responses as (
    select
        exam_key,
        unnest(preferences) as preference
    from sheets
),

counted as (
    select
        exam_key,
        preference,
        count(*) as n_rows
    from responses
    group by exam_key, preference
)

select
    counted.exam_key,
    answers.lesson_key,
    answers.item_key,
    counted.preference,
    answers.status,
    answers.chosen_option,
    answers.score,
    counted.n_rows
from counted
left join answers on counted.exam_key = answers.exam_key and counted.preference = answers.preference
