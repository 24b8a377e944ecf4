-- One row per published run, exam, main lesson and kept person.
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
    persons.person_key,
    persons.theta,
    persons.theta_se,
    persons.person_fit,
    persons.n_items,
    persons.n_correct,
    lessons.fit_id,
    coalesce(persons.left_out, 'calibrated') as calibration_role,
    lessons.is_quarantined
from lessons
inner join {{ thetamart_stored('scoring_persons') }} as persons on lessons.scoring_key = persons.scoring_key
