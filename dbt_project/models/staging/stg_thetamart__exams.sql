-- One row per row of the exams input.
select
    exam_key,
    exam_id,
    track,
    year,
    attendance,
    absent_means,
    content_scope,
    coalesce(is_superseded, false) as is_superseded
from {{ thetamart_extracted('exams') }}
