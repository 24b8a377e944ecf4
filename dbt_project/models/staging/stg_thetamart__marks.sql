-- One row per row of the marks input.
select
    exam_key,
    student_id,
    subject,
    mark
from {{ thetamart_extracted('marks') }}
