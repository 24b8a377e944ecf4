-- One row per exam and lesson that descends from a main lesson, at any depth.
-- Walking down from the main lessons never enters a cycle, so lessons in one are simply absent.
with recursive lessons as (
    select * from {{ ref('stg_thetamart__lessons') }} where {{ thetamart_pending() }}
),

descent as (
    select
        exam_key,
        lesson_id,
        lesson_id as main_lesson_id,
        is_selected
    from lessons
    where parent_lesson_id is null

    union

    select
        lessons.exam_key,
        lessons.lesson_id,
        descent.main_lesson_id,
        descent.is_selected
    from lessons
    inner join descent
        on lessons.exam_key = descent.exam_key and lessons.parent_lesson_id = descent.lesson_id
)

-- A duplicated lesson id stops the build. Until then it must not multiply rows.
select distinct on (exam_key, lesson_id)
    exam_key,
    lesson_id,
    main_lesson_id,
    is_selected
from descent
order by exam_key, lesson_id, main_lesson_id
