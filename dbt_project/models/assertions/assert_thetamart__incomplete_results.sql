-- One row per lesson whose stored results do not cover its questions and people, or claim too much.
with lessons as (
    select * from {{ ref('mart_thetamart__lessons') }} where {{ thetamart_pending() }}
),

results as (
    select * from {{ ref('stg_thetamart__run_results') }}
),

judged as (
    select
        lessons.exam_key,
        lessons.exam_id,
        lessons.lesson_id,
        case
            when results.converged is null then 'the lesson has no fit'
            when results.n_items != lessons.n_questions then 'some questions have no result'
            when not results.converged and results.n_estimated > 0 then 'an unconverged fit has estimates'
            when results.converged and coalesce(results.n_scored, 0) != lessons.n_kept
                then 'some people have no result'
            when results.lacks_samples then 'some samples of the study have no fit'
            when results.converged and not results.is_reviewed then 'the lesson has no review'
        end as problem
    from lessons
    left join results on lessons.exam_id = results.exam_id and lessons.lesson_id = results.lesson_id
)

select
    *,
    1::bigint as n_rows
from judged
where problem is not null
