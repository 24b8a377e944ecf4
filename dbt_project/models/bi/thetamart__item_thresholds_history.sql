-- One row per published run, exam, content item and pair of neighbouring scores, in the part-mark models.
with lessons as (
    {{ thetamart_published_lessons() }}
)

select
    lessons.run_id,
    lessons.exam_id,
    lessons.lesson_id,
    thresholds.content_id,
    thresholds.from_score,
    thresholds.to_score,
    thresholds.intercept,
    thresholds.threshold,
    thresholds.threshold_se
from lessons
inner join {{ thetamart_stored('fit_thresholds') }} as thresholds on lessons.fit_id = thresholds.fit_id
