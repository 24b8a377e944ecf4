-- One row per exam and content item to calibrate, under its canonical main lesson.
with listings as (
    select * from {{ ref('int_thetamart__listings') }} where {{ thetamart_pending() }}
),

-- Content that two main lessons claim stops the build. Until then it must not multiply rows.
canonical as (
    select distinct on (exam_key, content_id) *
    from listings
    where is_claim
    order by exam_key, content_id, main_lesson_id, position, question_id
)

select
    exam_key,
    (dense_rank() over (partition by exam_key order by main_lesson_id))::integer as lesson_key,
    (row_number() over (partition by exam_key order by content_id))::integer as item_key,
    main_lesson_id as lesson_id,
    content_id,
    question_id,
    position,
    answer_key,
    max_score,
    is_direct
from canonical
