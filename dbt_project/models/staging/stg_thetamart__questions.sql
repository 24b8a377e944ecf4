-- One row per row of the questions input.
select
    exam_key,
    question_key,
    question_id,
    exam_id,
    lesson_id,
    content_id,
    position,
    max_score,
    nullif(btrim(answer_key), '') as answer_key,
    coalesce(is_active, true) as is_active,
    coalesce(is_deleted, false) as is_deleted
from {{ thetamart_extracted('questions') }}
