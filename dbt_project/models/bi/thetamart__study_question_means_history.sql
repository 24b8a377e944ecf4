-- One row per published run, exam, main lesson and content item: its mean over the study's fits.
-- A mean over only the fits that happen to give a value would be biased, so it needs them all.
with estimates as (
    select * from {{ ref('thetamart__study_estimates_history') }}
)

select
    run_id,
    track,
    year,
    exam_id,
    lesson_id,
    lesson_name,
    content_id,
    sample_size,
    {{ thetamart_means_over_fits() }},
    is_linked
from estimates
group by run_id, track, year, exam_id, lesson_id, lesson_name, content_id, sample_size, is_linked
