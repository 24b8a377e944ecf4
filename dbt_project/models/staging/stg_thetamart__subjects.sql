-- One row per row of the subjects input, for each cohort that it applies to.
select
    exam_key,
    subject,
    max_mark,
    required_group
from {{ thetamart_extracted('subjects') }}
