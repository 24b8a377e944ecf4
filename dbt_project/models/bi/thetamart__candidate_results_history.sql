-- One row per published run, exam, main lesson with a reporting scale, and kept person.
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
    persons.score,
    persons.score_se,
    persons.level,
    persons.percentile,
    gradings.scale_exam_id,
    lessons.is_quarantined
from lessons
inner join {{ thetamart_stored('run_gradings') }} as chosen
    on
        lessons.run_id = chosen.run_id
        and lessons.fingerprint = chosen.fingerprint
        and lessons.lesson_id = chosen.lesson_id
inner join {{ thetamart_stored('gradings') }} as gradings on chosen.grading_key = gradings.grading_key
inner join {{ thetamart_stored('grading_persons') }} as persons on gradings.grading_key = persons.grading_key
