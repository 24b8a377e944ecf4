-- One row per exam and distinct answer, with its content item and its status, or why it is left out.
-- Every join is a left join on a unique key, so no answer vanishes or multiplies.
with answers as (
    select * from {{ ref('stg_thetamart__answers') }} where {{ thetamart_pending() }}
),

listings as (
    select * from {{ ref('int_thetamart__listings') }} where {{ thetamart_pending() }}
),

catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

mapped as (
    select
        answers.*,
        catalog.lesson_key,
        catalog.item_key,
        listings.is_direct,
        listings.max_score,
        listings.is_rekeyed,
        case when listings.is_rekeyed then 'key' else settings.score_by end as score_by,
        case when listings.question_key is null then 'orphan' else listings.exclusion end as exclusion,
        settings.status_codes ->> answers.answer_status as given_status,
        case upper(answers.chosen_option) = any(regexp_split_to_array(upper(listings.answer_key), '\s*\|\s*'))
            when true then 'correct'
            when false then 'wrong'
        end as keyed_status
    from answers
    cross join settings
    left join listings on answers.exam_key = listings.exam_key and answers.question_key = listings.question_key
    left join catalog on listings.exam_key = catalog.exam_key and listings.content_id = catalog.content_id
),

scored as (
    select
        *,
        case
            when given_status is null then keyed_status
            when given_status in ('correct', 'wrong') and score_by = 'key' then coalesce(keyed_status, given_status)
            else given_status
        end as status
    from mapped
)

select
    exam_key,
    answer_number,
    question_key,
    question_id,
    lesson_key,
    item_key,
    exclusion,
    answer_status,
    status,
    chosen_option,
    -- A score that was given under another key goes with it.
    case when coalesce(status = given_status, true) then score end as score,
    case
        when answer_status is not null and given_status is null then 'unknown_status'
        when status is null then 'no_status'
        when is_rekeyed and keyed_status is null and status in ('correct', 'wrong', 'partial') then 'no_option'
        when score < 0 or score > max_score then 'score_out_of_range'
        when score_by is null and given_status in ('correct', 'wrong') and given_status != keyed_status
            then 'status_contradicts_key'
    end as fault,
    -- Integer stand-ins, because the collapse compares millions of rows.
    (row_number() over (
        partition by exam_key order by chosen_option is null asc, is_direct desc, answer_number asc
    ))::integer as preference,
    (dense_rank() over (partition by exam_key order by status))::integer as status_number,
    case
        when chosen_option is not null
            then (dense_rank() over (partition by exam_key order by upper(chosen_option)))::integer
    end as option_number
from scored
