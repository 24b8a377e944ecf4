-- One row per raw response that disagrees with another of the same student, exam and content item.
with conflicts as (
    select
        exam_key,
        person_number,
        unnest(conflicting_items) as item_key
    from {{ ref('int_thetamart__collapsed_responses') }}
    where {{ thetamart_pending() }} and conflicting_items is not null
),

sheets as (
    select * from {{ ref('stg_thetamart__sheets') }} where {{ thetamart_pending() }}
),

sittings as (
    select * from {{ ref('int_thetamart__sittings') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }} where {{ thetamart_pending() }}
),

catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

suspect_responses as (
    select
        sittings.exam_key,
        sittings.person_number,
        sittings.request_id,
        unnest(sheets.answer_numbers) as answer_number
    from sittings
    inner join sheets on sittings.exam_key = sheets.exam_key and sittings.request_key = sheets.request_key
    where
        sittings.is_active
        and exists (
            select 1 from conflicts
            where conflicts.exam_key = sittings.exam_key and conflicts.person_number = sittings.person_number
        )
)

select
    conflicts.exam_key,
    fingerprints.exam_id,
    catalog.lesson_id,
    case
        when min(suspect_responses.request_id) over copies = max(suspect_responses.request_id) over copies
            then 'copies of one answer disagree'
        else 'copies of one answer disagree between two sittings: set repeat_sittings to first or last'
    end as problem,
    1::bigint as n_rows,
    catalog.content_id,
    suspect_responses.request_id,
    answers.question_id,
    answers.answer_status,
    answers.chosen_option,
    answers.score
from suspect_responses
inner join answers
    on suspect_responses.exam_key = answers.exam_key and suspect_responses.answer_number = answers.answer_number
inner join conflicts
    on
        suspect_responses.exam_key = conflicts.exam_key
        and suspect_responses.person_number = conflicts.person_number
        and answers.item_key = conflicts.item_key
inner join catalog on conflicts.exam_key = catalog.exam_key and conflicts.item_key = catalog.item_key
inner join fingerprints on conflicts.exam_key = fingerprints.exam_key
where answers.exclusion is null
window copies as (partition by conflicts.exam_key, conflicts.person_number, conflicts.item_key)
