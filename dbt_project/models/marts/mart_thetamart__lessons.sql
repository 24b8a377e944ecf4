-- One row per exam and main lesson to calibrate, with its people counted.
with catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

persons as (
    select * from {{ ref('mart_thetamart__persons') }} where {{ thetamart_pending() }}
),

lessons as (
    select distinct on (exam_key, lesson_id) *
    from {{ ref('stg_thetamart__lessons') }}
    where {{ thetamart_pending() }}
),

exams as (
    select distinct on (exam_key) * from {{ ref('stg_thetamart__exams') }} where {{ thetamart_pending() }}
),

settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

questions as (
    select
        exam_key,
        lesson_key,
        lesson_id,
        count(*) as n_questions
    from catalog
    group by exam_key, lesson_key, lesson_id
),

people as (
    select
        exam_key,
        lesson_key,
        count(*) filter (where outcome = 'kept') as n_kept,
        count(*) filter (where outcome = 'invalid_score') as n_invalid_score,
        count(*) filter (where outcome = 'no_attempt') as n_no_attempt,
        sum(n_rows) filter (where outcome = 'kept') as kept_rows
    from persons
    group by exam_key, lesson_key
)

select
    questions.exam_key,
    questions.lesson_key,
    exams.exam_id,
    questions.lesson_id,
    lessons.lesson_name,
    questions.n_questions::integer as n_questions,
    coalesce(people.n_kept, 0)::integer as n_kept,
    coalesce(people.n_invalid_score, 0)::integer as n_invalid_score,
    coalesce(people.n_no_attempt, 0)::integer as n_no_attempt,
    coalesce(people.n_kept * questions.n_questions - people.kept_rows, 0) as absent_rows,
    coalesce(exams.absent_means, settings.absent_means) as absent_means
from questions
cross join settings
inner join exams on questions.exam_key = exams.exam_key
inner join lessons on questions.exam_key = lessons.exam_key and questions.lesson_id = lessons.lesson_id
left join people on questions.exam_key = people.exam_key and questions.lesson_key = people.lesson_key
