-- One row per published run, exam, main lesson and cut score.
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
    cuts.level,
    cuts.cut_score,
    cuts.share_reaching,
    cuts.accuracy,
    cuts.consistency,
    gradings.scale
from lessons
inner join {{ thetamart_stored('run_gradings') }} as chosen
    on
        lessons.run_id = chosen.run_id
        and lessons.fingerprint = chosen.fingerprint
        and lessons.lesson_id = chosen.lesson_id
inner join {{ thetamart_stored('gradings') }} as gradings on chosen.grading_key = gradings.grading_key
inner join {{ thetamart_stored('grading_cuts') }} as cuts on gradings.grading_key = cuts.grading_key
