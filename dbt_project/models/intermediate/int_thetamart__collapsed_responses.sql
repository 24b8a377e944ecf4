-- One row per exam, person and content item. Of copies that agree, the main lesson's own is kept.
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
        sittings.person_number,
        unnest(sheets.answer_numbers) as answer_number
    from sheets
    inner join sittings on sheets.exam_key = sittings.exam_key and sheets.request_key = sittings.request_key
    where sittings.is_active
)

select
    responses.exam_key,
    answers.lesson_key,
    responses.person_number,
    answers.item_key,
    min(answers.preference) as preference,
    count(*)::integer as n_copies,
    bool_or(answers.status in ('correct', 'wrong', 'partial')) as is_attempted,
    {{ thetamart_copies_disagree() }} as is_conflict
from responses
inner join answers on responses.exam_key = answers.exam_key and responses.answer_number = answers.answer_number
where answers.exclusion is null
-- The key with the most values comes first, which halves the time of a sort.
group by responses.person_number, answers.item_key, answers.lesson_key, responses.exam_key
