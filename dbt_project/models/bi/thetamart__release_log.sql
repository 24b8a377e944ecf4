-- One row per publication, hold, freeze, change of the item bank, erasure and pruning.
select
    published_at as created_at,
    published_by as created_by,
    'publish' as action,
    run_id,
    reason as detail
from {{ thetamart_stored('publications') }}

union all

select
    checked_at as created_at,
    null as created_by,
    'hold' as action,
    run_id,
    null as detail
from {{ thetamart_stored('checked_runs') }}
where is_held

union all

select
    created_at,
    created_by,
    case when run_id is null then 'unfreeze' else 'freeze' end as action,
    run_id,
    concat_ws(': ', coalesce('exam ' || exam_id, 'cohort ' || cohort), reason) as detail
from {{ thetamart_stored('freezes') }}

union all

select
    created_at,
    created_by,
    'bank' as action,
    null as run_id,
    'version ' || bank_version || ': ' || source as detail
from {{ thetamart_stored('bank_versions') }}

union all

select
    created_at,
    created_by,
    kind as action,
    null as run_id,
    detail
from {{ thetamart_stored('removals') }}
