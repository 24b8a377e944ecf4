-- One row per row of the requests input.
select
    exam_key,
    request_key,
    request_id,
    exam_id,
    student_id,
    coalesce(is_active, true) as is_active,
    -- Text that sorts as the times do. It needs no calendar, since years may be Persian.
    case
        when started_at ~ '^\d{1,19}$' then lpad(started_at, 19, '0')
        when started_at ~ '^\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.]* ?(Z|[-+]\d\d(:?\d\d)?)$'
            then (started_at::timestamptz at time zone 'UTC')::text
        when started_at ~ '^\d{4}[-/]\d\d[-/]\d\d([ T]\d\d:\d\d[\d:.]*)?$' then translate(started_at, '/T', '- ')
    end as start_order
from {{ thetamart_extracted('requests') }}
