-- One row per published run, exam, main lesson and content item.
with lessons as (
    {{ thetamart_published_lessons() }}
)

select
    lessons.run_id,
    lessons.exam_id,
    lessons.track,
    lessons.year,
    lessons.lesson_id,
    lessons.lesson_name,
    items.content_id,
    items.question_id,
    items.position,
    estimates.n,
    estimates.n_correct,
    estimates.a,
    estimates.b,
    estimates.c,
    estimates.d,
    estimates.a_se,
    estimates.b_se,
    estimates.c_se,
    estimates.d_se,
    estimates.stability,
    estimates.a_stability,
    estimates.b_stability,
    estimates.reason,
    estimates.used_in_scores,
    ranks.information,
    ranks.information_percentile,
    ranks.information_label,
    lessons.fit_id,
    lessons.is_quarantined
from lessons
inner join {{ thetamart_stored('exam_items') }} as items
    on lessons.fingerprint = items.fingerprint and lessons.lesson_id = items.lesson_id
inner join {{ thetamart_stored('fit_items') }} as estimates
    on lessons.fit_id = estimates.fit_id and items.content_id = estimates.content_id
left join {{ thetamart_stored('scoring_items') }} as ranks
    on lessons.scoring_key = ranks.scoring_key and items.content_id = ranks.content_id
