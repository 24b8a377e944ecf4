-- One row per lesson that is its own ancestor.
with recursive lessons as (
    select * from {{ ref('stg_thetamart__lessons') }} where {{ thetamart_pending() }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

ancestry as (
    select
        exam_key,
        lesson_id,
        parent_lesson_id as ancestor_id
    from lessons

    union

    select
        ancestry.exam_key,
        ancestry.lesson_id,
        lessons.parent_lesson_id as ancestor_id
    from ancestry
    inner join lessons on ancestry.exam_key = lessons.exam_key and ancestry.ancestor_id = lessons.lesson_id
)

select
    ancestry.exam_key,
    fingerprints.exam_id,
    ancestry.lesson_id,
    'the lesson is its own ancestor' as problem,
    1::bigint as n_rows
from ancestry
inner join fingerprints on ancestry.exam_key = fingerprints.exam_key
where ancestry.lesson_id = ancestry.ancestor_id
