-- One row per question that the setting question_decisions excludes or rekeys in the current run.
with settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }}
),

decisions as (
    select jsonb_array_elements(question_decisions) as decision from settings
)

select
    fingerprints.exam_key,
    (decisions.decision ->> 'exclude')::boolean as is_excluded,
    decisions.decision ->> 'content_id' as content_id,
    decisions.decision ->> 'key' as new_key
from decisions
inner join fingerprints on decisions.decision ->> 'exam_id' = fingerprints.exam_id
