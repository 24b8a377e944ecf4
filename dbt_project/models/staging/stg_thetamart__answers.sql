-- One row per exam and distinct answer: a question with a status, an option and a score, as given.
select
    exam_key,
    answer_number,
    question_key,
    question_id,
    answer_status,
    score,
    n_rows,
    nullif(btrim(chosen_option), '') as chosen_option
from {{ thetamart_extracted('answers') }}
