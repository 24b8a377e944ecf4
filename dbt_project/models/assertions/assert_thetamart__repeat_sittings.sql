-- One row per repeat sitting that cannot be ordered, and per conflict within a sitting that was not taken.
with sittings as (
    select * from {{ ref('int_thetamart__sittings') }} where {{ thetamart_pending() }}
),

sheets as (
    select * from {{ ref('stg_thetamart__sheets') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

responses as (
    select
        sittings.exam_key,
        sittings.request_id,
        unnest(sheets.answer_numbers) as answer_number
    from sittings
    inner join sheets on sittings.exam_key = sheets.exam_key and sittings.request_key = sheets.request_key
    where sittings.is_repeat
),

faults as (
    select
        exam_key,
        request_id,
        'started_at is missing, not like 2026-06-30 09:00, or equal in two sittings of a student' as problem
    from sittings
    where is_unordered

    union all

    select
        responses.exam_key,
        responses.request_id,
        'copies of one answer disagree within a sitting' as problem
    from responses
    inner join answers on responses.exam_key = answers.exam_key and responses.answer_number = answers.answer_number
    where answers.exclusion is null
    group by responses.exam_key, responses.request_id, answers.item_key
    having {{ thetamart_copies_disagree() }}
)

select
    faults.exam_key,
    fingerprints.exam_id,
    null::text as lesson_id,
    faults.problem,
    1::bigint as n_rows,
    faults.request_id
from faults
inner join fingerprints on faults.exam_key = fingerprints.exam_key
