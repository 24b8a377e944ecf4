-- One row per row of the requests input.
select
    exam_key,
    request_key,
    request_id,
    exam_id,
    student_id,
    coalesce(is_active, true) as is_active
from {{ thetamart_extracted('requests') }}
