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
    -- Two nested keyed hashes, as in HMAC, cut to 128 bits.
    encode(
        substr(sha256(secret.outer_key || sha256(secret.inner_key || convert_to(requests.student_id, 'UTF8'))), 1, 16),
        'hex'
    )::uuid as person_key
from requests
cross join secret
