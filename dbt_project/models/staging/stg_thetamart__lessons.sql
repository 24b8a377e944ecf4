-- One row per exam and lesson that it uses, directly or as an ancestor.
select
    exam_key,
    lesson_id,
    parent_lesson_id,
    coalesce(lesson_name, lesson_id) as lesson_name,
    coalesce(is_selected, true) as is_selected
from {{ thetamart_extracted('lessons') }}
