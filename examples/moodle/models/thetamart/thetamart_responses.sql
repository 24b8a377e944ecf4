-- One row per quiz attempt and question that carries marks, in the state of its last step.
-- If a student redid a question within the attempt, the first try counts.
select distinct on (attempts.id, questions.questionid)
    attempts.id as request_id,
    questions.questionid as question_id,
    steps.state as answer_status,
    attempts.quiz,
    questions.slot
from {{ source('moodle', 'quiz_attempts') }} as attempts
inner join {{ source('moodle', 'question_attempts') }} as questions on attempts.uniqueid = questions.questionusageid
inner join {{ source('moodle', 'question_attempt_steps') }} as steps on questions.id = steps.questionattemptid
where questions.maxmark > 0
order by attempts.id asc, questions.questionid asc, questions.id asc, steps.sequencenumber desc
