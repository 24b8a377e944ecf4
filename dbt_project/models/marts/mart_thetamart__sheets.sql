-- One row per exam, main lesson and kept person, with their answers as an array.
with collapsed_responses as (
    select * from {{ ref('int_thetamart__collapsed_responses') }} where {{ thetamart_pending() }}
),

kept as (
    select * from {{ ref('mart_thetamart__persons') }} where {{ thetamart_pending() }} and outcome = 'kept'
)

select
    collapsed_responses.exam_key,
    collapsed_responses.lesson_key,
    collapsed_responses.person_number,
    kept.person_key,
    collapsed_responses.preferences,
    cardinality(collapsed_responses.preferences) as n_rows,
    collapsed_responses.n_items,
    collapsed_responses.n_attempted
from collapsed_responses
inner join kept
    on
        collapsed_responses.exam_key = kept.exam_key
        and collapsed_responses.lesson_key = kept.lesson_key
        and collapsed_responses.person_number = kept.person_number
