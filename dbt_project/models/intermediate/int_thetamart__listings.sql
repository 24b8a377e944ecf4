-- One row per question row: a listing of a content item under a lesson.
-- It says whether the listing claims the content for a main lesson, or why its responses are left out.
with questions as (
    select * from {{ ref('stg_thetamart__questions') }} where {{ thetamart_pending() }}
),

exams as (
    select * from {{ ref('stg_thetamart__exams') }} where {{ thetamart_pending() }}
),

lesson_roots as (
    select * from {{ ref('int_thetamart__lesson_roots') }} where {{ thetamart_pending() }}
),

decisions as (
    select * from {{ ref('stg_thetamart__decisions') }}
),

known_exams as (
    select
        exam_key,
        bool_or(is_superseded) as is_superseded
    from exams
    where exam_id is not null
    group by exam_key
),

placed as (
    select
        questions.*,
        decisions.new_key,
        lesson_roots.main_lesson_id,
        lesson_roots.is_selected,
        questions.lesson_id = lesson_roots.main_lesson_id as is_direct,
        case
            when known_exams.is_superseded then 'superseded'
            when questions.is_deleted then 'deleted_question'
            when not questions.is_active then 'inactive_question'
            when decisions.is_excluded then 'excluded_question'
            when known_exams.exam_key is null or lesson_roots.lesson_id is null then 'orphan'
        end as exclusion
    from questions
    left join known_exams on questions.exam_key = known_exams.exam_key
    left join decisions on questions.exam_key = decisions.exam_key and questions.content_id = decisions.content_id
    left join lesson_roots
        on questions.exam_key = lesson_roots.exam_key and questions.lesson_id = lesson_roots.lesson_id
),

-- A main-lesson row decides. Subtopic rows have a say only where there is none.
claimed as (
    select
        *,
        exclusion is null and is_selected and (
            is_direct or not bool_or(is_direct and exclusion is null) over (partition by exam_key, content_id)
        ) as is_claim
    from placed
)

select
    exam_key,
    question_key,
    question_id,
    content_id,
    lesson_id,
    main_lesson_id,
    position,
    coalesce(new_key, answer_key) as answer_key,
    new_key is not null as is_rekeyed,
    max_score,
    is_direct,
    is_claim,
    coalesce(
        exclusion,
        case when not bool_or(is_claim) over (partition by exam_key, content_id) then 'unselected_lesson' end
    ) as exclusion
from claimed
