-- One row per lesson whose published means differ from the mean over fits of the mean over questions.
with fit_means as (
    select
        estimates.exam_id,
        estimates.lesson_id,
        avg(estimates.a) filter (where questions.mean_a is not null) as a,
        avg(estimates.b) filter (where questions.mean_b is not null) as b
    from {{ ref('thetamart__study_estimates') }} as estimates
    inner join {{ ref('thetamart__study_question_means') }} as questions
        on estimates.exam_id = questions.exam_id and estimates.content_id = questions.content_id
    group by estimates.exam_id, estimates.lesson_id, estimates.replicate
)

select
    lessons.exam_id,
    lessons.lesson_id
from {{ ref('thetamart__study_lesson_means') }} as lessons
inner join fit_means on lessons.exam_id = fit_means.exam_id and lessons.lesson_id = fit_means.lesson_id
group by lessons.exam_id, lessons.lesson_id, lessons.mean_a, lessons.mean_b
having abs(avg(fit_means.a) - lessons.mean_a) > 1e-9 or abs(avg(fit_means.b) - lessons.mean_b) > 1e-9
