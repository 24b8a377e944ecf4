select
    paper.paper_no as exam_id,
    module.title as track,
    extract(year from paper.held_on) as year
from {{ source('registry', 'paper') }} as paper
left join {{ source('registry', 'module') }} as module on paper.module_no = module.module_no
