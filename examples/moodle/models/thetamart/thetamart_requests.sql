-- One row per quiz attempt. Only a student's first finished attempt is active, and never a preview.
with attempts as (
    select
        *,
        state = 'finished' and preview = 0 as is_finished
    from {{ source('moodle', 'quiz_attempts') }}
)

select
    id as request_id,
    quiz as exam_id,
    userid as student_id,
    to_timestamp(timestart) as started_at,
    is_finished and attempt = min(attempt) filter (where is_finished) over (partition by quiz, userid) as is_active
from attempts
