-- One row per paper: its hardest task among those with a usable estimate.
select distinct on (exam_id)
    exam_id as paper_no,
    content_id as task_no,
    b as difficulty
from {{ ref('thetamart', 'thetamart__item_parameters') }}
where stability in ('stable', 'imprecise')
order by exam_id asc, b desc
