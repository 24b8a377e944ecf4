-- One row per exam, distinct answer and fate: how many raw rows were mapped, or left out for which reason.
with sheets as (
    select * from {{ ref('stg_thetamart__sheets') }} where {{ thetamart_pending() }}
),

sittings as (
    select * from {{ ref('int_thetamart__sittings') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }} where {{ thetamart_pending() }}
),

responses as (
    select
        sheets.exam_key,
        sittings.is_active,
        sittings.is_repeat,
        unnest(sheets.answer_numbers) as answer_number
    from sheets
    left join sittings on sheets.exam_key = sittings.exam_key and sheets.request_key = sittings.request_key
),

counted as (
    select
        exam_key,
        is_active,
        is_repeat,
        answer_number,
        count(*) as n_rows
    from responses
    group by exam_key, is_active, is_repeat, answer_number
)

select
    counted.exam_key,
    counted.answer_number,
    counted.n_rows,
    case
        when counted.is_active is null then 'orphan'
        when answers.exclusion in ('orphan', 'superseded') then answers.exclusion
        when counted.is_repeat then 'repeat_sitting'
        when not counted.is_active then 'inactive_request'
        else answers.exclusion
    end as exclusion
from counted
inner join answers on counted.exam_key = answers.exam_key and counted.answer_number = answers.answer_number
