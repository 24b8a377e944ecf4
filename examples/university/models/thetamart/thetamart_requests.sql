select
    script_uuid as request_id,
    paper_no as exam_id,
    candidate_uuid as student_id,
    not is_annulled as is_active
from {{ source('registry', 'script') }}
