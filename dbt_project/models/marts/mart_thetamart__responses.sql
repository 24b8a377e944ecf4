-- One row per exam, kept person and content item. A view, for a team's own expectations and queries.
{{ config(materialized='thetamart_view') }}

with sheets as (
    select * from {{ ref('mart_thetamart__sheets') }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }}
),

responses as (
    select
        exam_key,
        lesson_key,
        person_number,
        unnest(preferences) as preference
    from sheets
)

select
    responses.exam_key,
    responses.lesson_key,
    responses.person_number,
    answers.item_key,
    responses.preference,
    answers.status,
    answers.chosen_option,
    answers.score
from responses
left join answers on responses.exam_key = answers.exam_key and responses.preference = answers.preference
