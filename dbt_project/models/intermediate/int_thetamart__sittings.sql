-- One row per request, with the person who sat it and their pseudonym.
with requests as (
    select * from {{ ref('stg_thetamart__requests') }} where {{ thetamart_pending() }}
),

secret as (
    select * from {{ ref('stg_thetamart__pseudonym_secret') }}
)

select
    requests.exam_key,
    requests.request_key,
    requests.request_id,
    requests.student_id,
    requests.is_active,
    min(requests.request_key) over (partition by requests.exam_key, requests.student_id) as person_number,
    {{ thetamart_pseudonym('requests.student_id') }} as person_key
from requests
cross join secret
