-- One row per track, main lesson and banked question, as the bank stands now.
select
    items.track,
    items.lesson_id,
    items.content_scope,
    items.content_id,
    items.a,
    items.b,
    items.c,
    items.d,
    items.a_se,
    items.b_se,
    items.bank_version,
    links.exam_id,
    links.base_exam_id,
    versions.source,
    versions.created_at,
    versions.created_by
from {{ thetamart_stored('bank_items') }} as items
inner join {{ thetamart_stored('links') }} as links on items.link_number = links.link_number
inner join {{ thetamart_stored('bank_versions') }} as versions on items.bank_version = versions.bank_version
