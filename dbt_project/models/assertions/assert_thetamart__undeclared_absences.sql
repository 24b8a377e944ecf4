-- One row per lesson in which some people lack rows for some questions, with no word on what that means.
with lessons as (
    select * from {{ ref('mart_thetamart__lessons') }} where {{ thetamart_pending() }}
)

select
    exam_key,
    exam_id,
    lesson_id,
    case
        when absent_means is null then 'response rows are absent, and absent_means is not set'
        else 'absent_means is neither omitted nor not_presented'
    end as problem,
    absent_rows as n_rows
from lessons
where absent_rows > 0 and coalesce(absent_means, '') not in ('omitted', 'not_presented')
