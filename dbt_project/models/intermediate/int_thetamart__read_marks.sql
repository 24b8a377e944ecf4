-- One row per row of the marks input, with its mark as a number and its student's pseudonym.
with marks as (
    select * from {{ ref('stg_thetamart__marks') }} where {{ thetamart_pending() }}
),

settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

secret as (
    select * from {{ ref('stg_thetamart__pseudonym_secret') }}
)

select
    marks.exam_key,
    marks.student_id,
    marks.subject,
    marks.mark as given_mark,
    {{ thetamart_pseudonym('marks.student_id') }} as person_key,
    settings.absent_marks ? lower(btrim(coalesce(marks.mark, ''))) as is_absent,
    case
        when settings.absent_marks ? lower(btrim(marks.mark)) then null
        when marks.mark ~* '^\s*[-+]?([0-9]{1,30}\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,2})?\s*$'
            then marks.mark::double precision
    end as mark
from marks
cross join settings
cross join secret
