-- One row per course.
select
    id as lesson_id,
    fullname as lesson_name
from {{ source('moodle', 'course') }}
