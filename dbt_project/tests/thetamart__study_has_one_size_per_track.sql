-- One row per track with several sample sizes, or with two exams for one lesson and year.
select track
from {{ ref('thetamart__study_lesson_means') }}
group by track
having count(distinct sample_size) > 1 or count(*) > count(distinct year || ' ' || lesson_id)
