-- One row per published run, request of the study and content item: that fit's estimates.
with requests as (
    select * from {{ ref('thetamart__study_requests_history') }}
)

select
    requests.run_id,
    requests.track,
    requests.year,
    requests.exam_id,
    requests.lesson_id,
    requests.lesson_name,
    requests.sample_size,
    requests.replicate,
    requests.fit_id,
    requests.status = 'fitted' as converged,
    estimates.content_id,
    estimates.n,
    estimates.a,
    estimates.b,
    estimates.d,
    estimates.a_se,
    estimates.b_se,
    estimates.stability,
    false as is_linked
from requests
inner join {{ thetamart_stored('fit_items') }} as estimates on requests.fit_id = estimates.fit_id
