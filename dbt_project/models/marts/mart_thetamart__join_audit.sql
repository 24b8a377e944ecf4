-- One row per exam: where each raw response row went. Three independent counts must agree.
{% set exclusions = [
    'orphan', 'superseded', 'inactive_request', 'deleted_question', 'inactive_question', 'excluded_question',
    'unselected_lesson', 'repeat_sitting'
] %}
{% set outcomes = ['kept', 'invalid_score', 'no_attempt'] %}

with fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

exams as (
    select distinct on (exam_key) * from {{ ref('stg_thetamart__exams') }} where {{ thetamart_pending() }}
),

tallies as (
    select * from {{ ref('int_thetamart__response_tallies') }} where {{ thetamart_pending() }}
),

persons as (
    select * from {{ ref('mart_thetamart__persons') }} where {{ thetamart_pending() }}
),

mapping as (
    select
        exam_key,
        {% for exclusion in exclusions %}
            sum(n_rows) filter (where exclusion = '{{ exclusion }}') as {{ exclusion }}_rows,
        {% endfor %}
        sum(n_rows) filter (where exclusion is null) as mapped_rows
    from tallies
    group by exam_key
),

collapse as (
    select
        exam_key,
        {% for outcome in outcomes %}
            sum(n_rows) filter (where outcome = '{{ outcome }}') as {{ outcome }}_rows,
        {% endfor %}
        sum(n_rows) as distinct_rows,
        sum(n_copies - n_rows) as collapsed_rows
    from persons
    group by exam_key
)

select
    fingerprints.exam_key,
    fingerprints.exam_id,
    exams.track,
    exams.year,
    exams.attendance,
    exams.content_scope,
    exams.is_superseded,
    fingerprints.raw_rows,
    {% for exclusion in exclusions %}
        coalesce(mapping.{{ exclusion }}_rows, 0)::bigint as {{ exclusion }}_rows,
    {% endfor %}
    coalesce(mapping.mapped_rows, 0)::bigint as mapped_rows,
    coalesce(collapse.collapsed_rows, 0) as collapsed_rows,
    {% for outcome in outcomes %}
        coalesce(collapse.{{ outcome }}_rows, 0) as {{ outcome }}_rows,
    {% endfor %}
    coalesce(collapse.distinct_rows, 0) as distinct_rows
from fingerprints
left join exams on fingerprints.exam_key = exams.exam_key
left join mapping on fingerprints.exam_key = mapping.exam_key
left join collapse on fingerprints.exam_key = collapse.exam_key
where fingerprints.exam_id is not null or fingerprints.raw_rows > 0
