-- One row per exam, and one with exam_key 0 for rows that belong to no exam.
select
    exam_key,
    exam_id,
    fingerprint,
    raw_rows
from {{ thetamart_extracted('fingerprints') }}
