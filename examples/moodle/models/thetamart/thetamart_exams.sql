-- One row per quiz. Its year is that of its first active attempt.
select
    quiz.id as exam_id,
    course.shortname as track,
    extract(year from min(requests.started_at) filter (where requests.is_active)) as year
from {{ source('moodle', 'quiz') }} as quiz
left join {{ source('moodle', 'course') }} as course on quiz.course = course.id
left join {{ ref('thetamart_requests') }} as requests on quiz.id = requests.exam_id
group by quiz.id, course.shortname
