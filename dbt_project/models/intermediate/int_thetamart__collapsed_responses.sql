-- One row per exam, main lesson and person, with one answer for each content item that they have rows for.
-- Of copies that agree, the one that says most is kept, and then the main lesson's own.
with sheets as (
    select * from {{ ref('stg_thetamart__sheets') }} where {{ thetamart_pending() }}
),

sittings as (
    select * from {{ ref('int_thetamart__sittings') }}
    where {{ thetamart_pending() }} and {{ thetamart_slice() }} and is_active
),

answers as (
    select
        *,
        min(preference) over (partition by exam_key, item_key, status_number, option_number, score) as same_as,
        -- A bit for each content item counts them without sorting millions of rows.
        set_bit(repeat('0', max(item_key) over (partition by exam_key))::bit varying, item_key - 1, 1) as item_bit,
        status in ('correct', 'wrong', 'partial') as is_attempt
    from {{ ref('int_thetamart__scored_answers') }}
    where {{ thetamart_pending() }} and exclusion is null
),

responses as (
    select
        sheets.exam_key,
        sittings.person_number,
        unnest(sheets.answer_numbers) as answer_number
    from sheets
    inner join sittings on sheets.exam_key = sittings.exam_key and sheets.request_key = sittings.request_key
),

gathered as (
    select
        responses.exam_key,
        answers.lesson_key,
        responses.person_number,
        array_agg(answers.same_as) as copies,
        bit_count(bit_or(answers.item_bit))::integer as n_items,
        coalesce(bit_count(bit_or(answers.item_bit) filter (where answers.is_attempt)), 0)::integer as n_attempted
    from responses
    inner join answers on responses.exam_key = answers.exam_key and responses.answer_number = answers.answer_number
    group by responses.person_number, answers.lesson_key, responses.exam_key
),

without_equal_copies as (
    select
        exam_key,
        lesson_key,
        person_number,
        n_items,
        n_attempted,
        cardinality(copies) as n_copies,
        case when cardinality(copies) = n_items then copies else array(select distinct unnest(copies)) end as kept
    from gathered
),

-- Only people who still have two answers to one item are looked at answer by answer.
unequal_copies as (
    select
        exam_key,
        lesson_key,
        person_number,
        unnest(kept) as preference
    from without_equal_copies
    where cardinality(kept) > n_items
),

judged as (
    select
        unequal_copies.exam_key,
        unequal_copies.lesson_key,
        unequal_copies.person_number,
        answers.item_key,
        min(answers.preference) as preference,
        {{ thetamart_copies_disagree() }} as is_conflict
    from unequal_copies
    inner join answers on unequal_copies.exam_key = answers.exam_key and unequal_copies.preference = answers.preference
    group by unequal_copies.person_number, answers.item_key, unequal_copies.lesson_key, unequal_copies.exam_key
),

resolved as (
    select
        exam_key,
        lesson_key,
        person_number,
        array_agg(preference) as kept,
        array_agg(item_key) filter (where is_conflict) as conflicting_items
    from judged
    group by person_number, lesson_key, exam_key
)

select
    own.exam_key,
    own.lesson_key,
    own.person_number,
    coalesce(resolved.kept, own.kept) as preferences,
    own.n_items,
    own.n_copies,
    own.n_attempted,
    resolved.conflicting_items
from without_equal_copies as own
left join resolved
    on
        own.exam_key = resolved.exam_key
        and own.lesson_key = resolved.lesson_key
        and own.person_number = resolved.person_number
