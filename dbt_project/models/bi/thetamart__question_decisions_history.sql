-- One row per published run and question that a user excluded or rekeyed.
with decisions as (
    select
        run_id,
        published_by,
        jsonb_array_elements(settings -> 'question_decisions') as decision
    from {{ ref('thetamart__runs_history') }}
)

select
    run_id,
    published_by,
    (decision ->> 'exclude')::boolean as is_excluded,
    decision ->> 'exam_id' as exam_id,
    decision ->> 'content_id' as content_id,
    decision ->> 'key' as new_key,
    decision ->> 'reason' as reason
from decisions
