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

raw_counts as (
    select * from {{ ref('stg_thetamart__answers') }} where {{ thetamart_pending() }}
),

not_taken as (
    select
        sheets.exam_key,
        case
            when sittings.is_active is null then 'orphan'
            when sittings.is_repeat then 'repeat_sitting'
            else 'inactive_request'
        end as exclusion,
        unnest(sheets.answer_numbers) as answer_number
    from sheets
    left join sittings on sheets.exam_key = sittings.exam_key and sheets.request_key = sittings.request_key
    where sittings.is_active is not true
),

-- The rows of the sittings that are taken are all the others, so their sheets need not be opened.
parts as (
    select
        exam_key,
        answer_number,
        exclusion,
        1 as n_rows
    from not_taken

    union all

    select
        exam_key,
        answer_number,
        null as exclusion,
        -1 as n_rows
    from not_taken

    union all

    select
        exam_key,
        answer_number,
        null as exclusion,
        n_rows
    from raw_counts
),

counted as (
    select
        exam_key,
        answer_number,
        exclusion,
        sum(n_rows)::bigint as n_rows
    from parts
    group by exam_key, answer_number, exclusion
)

select
    counted.exam_key,
    counted.answer_number,
    counted.n_rows,
    case
        when counted.exclusion = 'orphan' then 'orphan'
        when answers.exclusion in ('orphan', 'superseded') then answers.exclusion
        else coalesce(counted.exclusion, answers.exclusion)
    end as exclusion
from counted
inner join answers on counted.exam_key = answers.exam_key and counted.answer_number = answers.answer_number
where counted.n_rows != 0
