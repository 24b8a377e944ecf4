select
    script_uuid as request_id,
    task_no as question_id,
    code as answer_status
from {{ source('registry', 'outcome') }}
