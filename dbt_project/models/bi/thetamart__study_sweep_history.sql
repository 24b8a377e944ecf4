-- One row per published run, sample size and content item of the lesson in study_sweep.
with requests as (
    {{ thetamart_published_samples('sweep') }}
),

estimates as (
    select
        requests.*,
        fit_items.content_id,
        fit_items.a,
        fit_items.b,
        requests.status = 'fitted' as converged
    from requests
    inner join {{ thetamart_stored('fit_items') }} as fit_items on requests.fit_id = fit_items.fit_id
)

select
    run_id,
    exam_id,
    lesson_id,
    lesson_name,
    sample_size,
    content_id,
    {{ thetamart_means_over_fits() }}
from estimates
group by run_id, exam_id, lesson_id, lesson_name, sample_size, content_id
