-- One row: the settings that preparation needs, as the current run stored them.
select
    run_id,
    (settings ->> 'allow_orphans')::boolean as allow_orphans,
    settings ->> 'absent_means' as absent_means,
    settings ->> 'repeat_sittings' as repeat_sittings,
    settings ->> 'score_by' as score_by,
    settings -> 'absent_marks' as absent_marks,
    settings -> 'question_decisions' as question_decisions,
    settings -> 'status_codes' as status_codes
from {{ thetamart_stored('runs', after='thetamart__extract') }}
order by run_id desc
limit 1
