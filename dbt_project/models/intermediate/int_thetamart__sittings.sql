-- One row per request, with the person who sat it, their pseudonym, and whether its answers are taken.
with requests as (
    select * from {{ ref('stg_thetamart__requests') }} where {{ thetamart_pending() }}
),

settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

secret as (
    select * from {{ ref('stg_thetamart__pseudonym_secret') }}
),

people as (
    select
        requests.*,
        min(requests.request_key) over person as person_number,
        requests.is_active and settings.repeat_sittings is not null
        and count(*) filter (where requests.is_active) over person > 1 as has_rival,
        case settings.repeat_sittings
            when 'first' then min(requests.start_order) filter (where requests.is_active) over person
            when 'last' then max(requests.start_order) filter (where requests.is_active) over person
        end as chosen_start
    from requests
    cross join settings
    window person as (partition by requests.exam_key, requests.student_id)
),

judged as (
    select
        *,
        has_rival and coalesce(start_order != chosen_start, true) as is_repeat,
        count(*) filter (where is_active and start_order = chosen_start)
            over (partition by exam_key, student_id)
            as n_chosen
    from people
)

select
    judged.exam_key,
    judged.request_key,
    judged.request_id,
    judged.student_id,
    judged.is_active and not judged.is_repeat as is_active,
    judged.person_number,
    {{ thetamart_pseudonym('judged.student_id') }} as person_key,
    judged.is_repeat,
    judged.has_rival and (judged.start_order is null or judged.n_chosen > 1) as is_unordered
from judged
cross join secret
