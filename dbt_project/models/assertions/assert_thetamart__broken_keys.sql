-- One row per id that is missing or duplicated in an input.
{% set inputs = {
    'exams': ['exam_id'],
    'lessons': ['lesson_id'],
    'questions': ['question_id', 'exam_id', 'lesson_id', 'content_id'],
    'requests': ['request_id', 'exam_id', 'student_id'],
} %}

with fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

faults as (
    {% for input, ids in inputs.items() %}
        select
            exam_key,
            {{ ids[0] }} as row_id,
            count(*) as n_rows,
            case
                {% for id in ids %}
                    when bool_or({{ id }} is null) then '{{ input }}.{{ id }} is empty'
                {% endfor %}
                when count(*) > 1 then '{{ input }}.{{ ids[0] }} is duplicated'
            end as problem
        from {{ ref('stg_thetamart__' ~ input) }}
        where {{ thetamart_pending() }}
        group by exam_key, {{ ids[0] }}

        union all
    {% endfor %}

    select
        exam_key,
        request_id as row_id,
        count(*) as n_rows,
        'lesson_scores says both valid and invalid for one request and lesson' as problem
    from {{ ref('stg_thetamart__lesson_scores') }}
    where {{ thetamart_pending() }}
    group by exam_key, request_id, lesson_id
    having bool_or(is_valid) and not bool_and(is_valid)

    union all

    select
        exam_key,
        student_id as row_id,
        count(*) as n_rows,
        case
            when student_id is null or attribute is null then 'student_groups has an empty student_id or attribute'
            when min(value) != max(value) then 'student_groups has two values for one student and attribute'
        end as problem
    from {{ ref('stg_thetamart__student_groups') }}
    where {{ thetamart_pending() }}
    group by exam_key, student_id, attribute
)

select
    faults.exam_key,
    fingerprints.exam_id,
    null::text as lesson_id,
    faults.problem,
    faults.n_rows,
    faults.row_id
from faults
inner join fingerprints on faults.exam_key = fingerprints.exam_key
where faults.problem is not null
