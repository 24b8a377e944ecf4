-- One row per exam, person and attribute that has a value.
with student_groups as (
    select * from {{ ref('stg_thetamart__student_groups') }} where {{ thetamart_pending() }}
),

sittings as (
    select * from {{ ref('int_thetamart__sittings') }} where {{ thetamart_pending() }}
)

select distinct
    sittings.exam_key,
    sittings.person_key,
    student_groups.attribute,
    student_groups.value
from student_groups
inner join sittings
    on student_groups.exam_key = sittings.exam_key and student_groups.student_id = sittings.student_id
where student_groups.value is not null
