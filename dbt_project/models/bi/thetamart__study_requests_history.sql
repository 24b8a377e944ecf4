-- One row per published run, exam, main lesson and replicate of the equal-N study.
-- Requests that select the same responses share one fit.
with requests as (
    {{ thetamart_published_samples('study') }}
)

select
    run_id,
    track,
    year,
    exam_id,
    lesson_id,
    lesson_name,
    replicate,
    sample_size,
    pool_size,
    seed,
    fit_id,
    input_hash,
    status,
    fitted_in_run_id
from requests
