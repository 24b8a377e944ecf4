-- One row per request id in the responses input, with an answer number for each of its raw rows.
select
    exam_key,
    request_key,
    request_id,
    answer_numbers
from {{ thetamart_extracted('sheets') }}
