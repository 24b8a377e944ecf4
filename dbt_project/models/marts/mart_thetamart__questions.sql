-- One row per exam and content item of the catalog, with its responses counted.
with catalog as (
    select * from {{ ref('int_thetamart__catalog') }} where {{ thetamart_pending() }}
),

answers as (
    select * from {{ ref('mart_thetamart__answers') }} where {{ thetamart_pending() }}
),

subtopics as (
    select
        exam_key,
        content_id,
        main_lesson_id,
        array_agg(distinct lesson_id order by lesson_id) as subtopics
    from {{ ref('int_thetamart__listings') }}
    where {{ thetamart_pending() }} and exclusion is null and not is_direct
    group by exam_key, content_id, main_lesson_id
),

counted as (
    select
        catalog.exam_key,
        catalog.item_key,
        sum(answers.n_rows) filter (where answers.status is distinct from 'not_presented') as n_responses,
        bool_or(answers.status = 'partial' or (answers.score > 0 and answers.score < catalog.max_score))
        or count(distinct answers.score) filter (where answers.score > 0) > 1 as is_part_marked
    from catalog
    inner join answers on catalog.exam_key = answers.exam_key and catalog.item_key = answers.item_key
    group by catalog.exam_key, catalog.item_key
)

select
    catalog.exam_key,
    catalog.lesson_key,
    catalog.item_key,
    catalog.lesson_id,
    catalog.content_id,
    catalog.question_id,
    catalog.position,
    catalog.answer_key,
    catalog.max_score,
    coalesce(counted.n_responses, 0)::integer as n_responses,
    coalesce(counted.is_part_marked, false) as is_part_marked,
    coalesce(subtopics.subtopics, '{}') as subtopics
from catalog
left join subtopics
    on
        catalog.exam_key = subtopics.exam_key
        and catalog.content_id = subtopics.content_id
        and catalog.lesson_id = subtopics.main_lesson_id
left join counted on catalog.exam_key = counted.exam_key and catalog.item_key = counted.item_key
