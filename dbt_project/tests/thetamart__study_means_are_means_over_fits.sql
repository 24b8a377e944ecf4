-- One row per lesson whose published means differ from the mean over fits of the mean over questions.
with estimates as (
    select * from {{ ref('thetamart__study_estimates') }}
),

-- A window, since joining two views of this depth invites a nested loop.
counted as (
    select
        *,
        bool_and(a is not null or not converged) over question as has_a,
        bool_and(b is not null or not converged) over question as has_b
    from estimates
    window question as (partition by exam_id, content_id)
),

fit_means as materialized (
    select
        exam_id,
        lesson_id,
        avg(a) filter (where has_a) as a,
        avg(b) filter (where has_b) as b
    from counted
    group by exam_id, lesson_id, replicate
)

select
    lessons.exam_id,
    lessons.lesson_id
from {{ ref('thetamart__study_lesson_means') }} as lessons
inner join fit_means on lessons.exam_id = fit_means.exam_id and lessons.lesson_id = fit_means.lesson_id
group by lessons.exam_id, lessons.lesson_id, lessons.mean_a, lessons.mean_b
having abs(avg(fit_means.a) - lessons.mean_a) > 1e-9 or abs(avg(fit_means.b) - lessons.mean_b) > 1e-9
