-- One row per reference to something that does not exist.
with fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }} where {{ thetamart_pending() }}
),

lessons as (
    select * from {{ ref('stg_thetamart__lessons') }} where {{ thetamart_pending() }}
),

settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

lesson_references as (
    {% for input, row_id, column in [
        ('questions', 'question_id', 'lesson_id'),
        ('lesson_scores', 'request_id', 'lesson_id'),
        ('lessons', 'lesson_id', 'parent_lesson_id'),
    ] %}
        {% if not loop.first %}union all{% endif %}
        select
            exam_key,
            '{{ input }}.{{ column }} is not in lessons' as problem,
            {{ row_id }} as row_id,
            {{ column }} as missing_id,
            1::bigint as n_rows
        from {{ ref('stg_thetamart__' ~ input) }}
        where {{ thetamart_pending() }} and {{ column }} is not null
    {% endfor %}
),

orphans as (
    select * from lesson_references
    where
        not exists (
            select 1 from lessons
            where lessons.exam_key = lesson_references.exam_key and lessons.lesson_id = lesson_references.missing_id
        )

    {% for input, problem, row_id, missing_id, is_orphan in [
        ('questions', 'exam_id is not in exams', 'question_id', 'exam_id', 'exam_key = 0'),
        ('requests', 'exam_id is not in exams', 'request_id', 'exam_id', 'exam_key = 0'),
        ('lesson_scores', 'request_id is not in requests', 'lesson_id', 'request_id', 'request_key is null'),
        ('lesson_scores', 'lesson_id is empty', 'request_id', 'lesson_id', 'lesson_id is null'),
    ] %}
        union all

        select
            exam_key,
            '{{ input }}.{{ problem }}' as problem,
            {{ row_id }} as row_id,
            {{ missing_id }} as missing_id,
            1 as n_rows
        from {{ ref('stg_thetamart__' ~ input) }}
        where {{ thetamart_pending() }} and {{ is_orphan }}
    {% endfor %}

    union all

    select
        exam_key,
        'responses.request_id is not in requests' as problem,
        null as row_id,
        request_id as missing_id,
        cardinality(answer_numbers) as n_rows
    from {{ ref('stg_thetamart__sheets') }}
    where {{ thetamart_pending() }} and request_key is null

    union all

    select
        exam_key,
        'responses.question_id is not a question of the exam that was sat' as problem,
        null as row_id,
        question_id as missing_id,
        n_rows
    from {{ ref('stg_thetamart__answers') }}
    where {{ thetamart_pending() }} and question_key is null and exam_key != 0
)

select
    orphans.exam_key,
    fingerprints.exam_id,
    null::text as lesson_id,
    orphans.problem,
    orphans.n_rows,
    orphans.row_id,
    orphans.missing_id
from orphans
inner join fingerprints on orphans.exam_key = fingerprints.exam_key
where not (select settings.allow_orphans from settings)
