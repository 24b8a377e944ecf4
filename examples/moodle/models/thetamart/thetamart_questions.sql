-- One row per quiz and question that was put to anyone. Each version of a question has its own id.
-- A question is active once it has been graded in an active attempt.
select
    responses.question_id,
    responses.quiz as exam_id,
    quiz.course as lesson_id,
    responses.question_id as content_id,
    min(responses.slot) as position,
    bool_or(requests.is_active and responses.answer_status ~ '^(graded|mangr)') as is_active
from {{ ref('thetamart_responses') }} as responses
inner join {{ ref('thetamart_requests') }} as requests on responses.request_id = requests.request_id
left join {{ source('moodle', 'quiz') }} as quiz on responses.quiz = quiz.id
group by responses.question_id, responses.quiz, quiz.course
