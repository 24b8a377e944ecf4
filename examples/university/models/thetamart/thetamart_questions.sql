select
    task.task_no as question_id,
    task.paper_no as exam_id,
    paper.module_no as lesson_id,
    task.task_no as content_id,
    task.place as position
from {{ source('registry', 'task') }} as task
left join {{ source('registry', 'paper') }} as paper on task.paper_no = paper.paper_no
