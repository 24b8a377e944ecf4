-- One row per cohort and subject that has marks or is declared.
with declared as (
    select * from {{ ref('stg_thetamart__subjects') }} where {{ thetamart_pending() }}
),

marks as (
    select * from {{ ref('stg_thetamart__marks') }} where {{ thetamart_pending() }}
),

-- A table of subjects may hold a flag where a group's name is expected. Letter case makes no second group.
named as (
    select
        exam_key,
        subject,
        coalesce(max_mark, 100) as max_mark,
        case
            when lower(required_group) in ('true', 't', 'yes', 'y', '1') then 'required'
            when lower(required_group) not in ('false', 'f', 'no', 'n', '0')
                then min(required_group collate "C") over (partition by exam_key, lower(required_group))
        end as required_group
    from declared

    union all

    select distinct
        exam_key,
        subject,
        null::double precision as max_mark,
        null::text as required_group
    from marks
)

select
    exam_key,
    subject,
    coalesce(max(max_mark), 100) as max_mark,
    max(required_group) as required_group,
    count(distinct max_mark || ' ' || coalesce(required_group, '')) > 1 as is_conflict
from named
where subject is not null
group by exam_key, subject
