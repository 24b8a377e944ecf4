-- One row per run that has been published.
with published as (
    select distinct on (run_id) *
    from {{ thetamart_stored('publications') }}
    order by run_id asc, publication_id desc
)

select
    runs.run_id,
    runs.invocation_id,
    runs.extracted_at,
    published.published_at,
    published.published_by,
    runs.source_version,
    runs.inputs,
    runs.settings,
    runs.package_versions,
    published.publication_id = max(published.publication_id) over () as is_current
from {{ thetamart_stored('runs') }} as runs
inner join published on runs.run_id = published.run_id
-- A pruned run keeps its record in release_log, and leaves the other views.
where runs.run_id in (select checked.run_id from {{ thetamart_stored('checked_runs') }} as checked)
