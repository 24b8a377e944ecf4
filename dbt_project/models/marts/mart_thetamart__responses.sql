-- One row per exam, kept person and content item. A view, which spares writing every response again.
{{ config(materialized='thetamart_view') }}

with collapsed_responses as (
    select * from {{ ref('int_thetamart__collapsed_responses') }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }}
),

left_out as (
    select * from {{ ref('mart_thetamart__persons') }} where outcome != 'kept'
)

select
    collapsed_responses.exam_key,
    collapsed_responses.lesson_key,
    collapsed_responses.person_number,
    collapsed_responses.item_key,
    collapsed_responses.preference,
    answers.status,
    answers.chosen_option,
    answers.score
from collapsed_responses
left join answers
    on collapsed_responses.exam_key = answers.exam_key and collapsed_responses.preference = answers.preference
where not exists (
    select 1 from left_out
    where
        left_out.exam_key = collapsed_responses.exam_key
        and left_out.lesson_key = collapsed_responses.lesson_key
        and left_out.person_number = collapsed_responses.person_number
)
