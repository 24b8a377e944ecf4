-- One row per listing of a content item that more than one selected main lesson claims.
with listings as (
    select * from {{ ref('int_thetamart__listings') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

claims as (
    select
        *,
        min(main_lesson_id) over content != max(main_lesson_id) over content as is_contested
    from listings
    where is_claim
    window content as (partition by exam_key, content_id)
)

select
    claims.exam_key,
    fingerprints.exam_id,
    claims.main_lesson_id as lesson_id,
    'content is in two main lessons' as problem,
    1::bigint as n_rows,
    claims.content_id,
    claims.question_id
from claims
inner join fingerprints on claims.exam_key = fingerprints.exam_key
where claims.is_contested
