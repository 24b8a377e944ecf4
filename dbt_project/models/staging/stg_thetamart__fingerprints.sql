-- One row per exam and per cohort of marks, and one with exam_key 0 for rows that belong to no exam.
select
    exam_key,
    exam_id,
    cohort,
    fingerprint,
    raw_rows
from {{ thetamart_extracted('fingerprints') }}
