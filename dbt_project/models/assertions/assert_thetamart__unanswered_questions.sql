-- One row per catalog question to which no kept person has a response.
with questions as (
    select * from {{ ref('mart_thetamart__questions') }} where {{ thetamart_pending() }}
),

lessons as (
    select * from {{ ref('mart_thetamart__lessons') }} where {{ thetamart_pending() }}
)

select
    questions.exam_key,
    lessons.exam_id,
    questions.lesson_id,
    case
        when lessons.n_kept = 0 then 'nobody has a valid score and an attempt in the lesson'
        else 'a question has no responses'
    end as problem,
    1::bigint as n_rows,
    questions.content_id,
    questions.question_id
from questions
inner join lessons on questions.exam_key = lessons.exam_key and questions.lesson_key = lessons.lesson_key
where questions.n_responses = 0
