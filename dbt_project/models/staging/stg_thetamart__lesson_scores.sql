-- One row per row of the lesson_scores input.
select
    exam_key,
    request_key,
    request_id,
    lesson_id,
    coalesce(is_valid, false) as is_valid
from {{ thetamart_extracted('lesson_scores') }}
