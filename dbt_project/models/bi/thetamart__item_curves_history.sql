-- One row per published run, exam, content item and band of ability: the observed proportion correct.
with lessons as (
    {{ thetamart_published_lessons() }}
)

select
    lessons.run_id,
    lessons.exam_id,
    lessons.lesson_id,
    curves.content_id,
    curves.theta,
    curves.n_persons,
    curves.proportion_correct
from lessons
inner join {{ thetamart_stored('fit_curves') }} as curves on lessons.fit_id = curves.fit_id
