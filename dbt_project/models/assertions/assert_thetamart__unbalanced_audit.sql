-- One row per exam whose audit does not account for every raw row.
with join_audit as (
    select * from {{ ref('mart_thetamart__join_audit') }} where {{ thetamart_pending() }}
),

balances as (
    select
        exam_key,
        exam_id,
        raw_rows - mapped_rows - orphan_rows - superseded_rows - inactive_request_rows - repeat_sitting_rows
        - deleted_question_rows - inactive_question_rows - excluded_question_rows - unselected_lesson_rows
            as lost_in_mapping,
        mapped_rows - distinct_rows - collapsed_rows as lost_in_collapse,
        distinct_rows - kept_rows - invalid_score_rows - no_attempt_rows as lost_in_filter
    from join_audit
)

select
    exam_key,
    exam_id,
    null::text as lesson_id,
    'rows are not accounted for' as problem,
    abs(lost_in_mapping) + abs(lost_in_collapse) + abs(lost_in_filter) as n_rows
from balances
where (lost_in_mapping, lost_in_collapse, lost_in_filter) != (0, 0, 0)
