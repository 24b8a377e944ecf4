-- One row per row of the student_groups input, for each exam that the student sat.
select
    exam_key,
    student_id,
    attribute,
    value
from {{ thetamart_extracted('student_groups') }}
