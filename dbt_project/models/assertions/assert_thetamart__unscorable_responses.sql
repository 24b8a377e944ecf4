-- One row per distinct answer that cannot be scored. An unknown code counts even on rows that are left out.
with tallies as (
    select * from {{ ref('int_thetamart__response_tallies') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('int_thetamart__scored_answers') }} where {{ thetamart_pending() }}
),

catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
)

select
    answers.exam_key,
    fingerprints.exam_id,
    catalog.lesson_id,
    case answers.fault
        when 'unknown_status' then 'answer_status is an unknown code: map it in status_codes'
        when 'no_status' then 'answer_status is empty, and there is no key and option to score'
        when 'no_option' then 'the question is rekeyed, and its responses have no chosen_option'
        when 'score_out_of_range' then 'score is negative or above max_score'
        when 'status_contradicts_key' then 'answer_status contradicts answer_key: set score_by to key or status'
    end as problem,
    tallies.n_rows,
    answers.question_id,
    answers.answer_status,
    answers.chosen_option,
    answers.score
from answers
inner join tallies on answers.exam_key = tallies.exam_key and answers.answer_number = tallies.answer_number
inner join fingerprints on answers.exam_key = fingerprints.exam_key
left join catalog on answers.exam_key = catalog.exam_key and answers.item_key = catalog.item_key
where answers.fault = 'unknown_status' or (answers.fault is not null and tallies.exclusion is null)
