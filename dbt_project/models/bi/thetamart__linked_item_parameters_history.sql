-- One row per published run, linked exam, main lesson and content item, on the common scale.
with links as (
    {{ thetamart_published_links() }}
)

select
    links.run_id,
    links.exam_id,
    links.track,
    links.year,
    links.lesson_id,
    links.lesson_name,
    links.base_exam_id,
    items.content_id,
    items.a,
    items.b,
    items.c,
    items.d,
    items.a_se,
    items.b_se,
    items.c_se,
    items.d_se,
    case
        when items.b is not null then {{ thetamart_link_error('((items.b - links.intercept) / links.slope)') }}
    end as link_se,
    items.reason
from links
inner join {{ thetamart_stored('link_trends') }} as trends on links.link_number = trends.link_number
inner join {{ thetamart_stored('link_items') }} as items on links.link_number = items.link_number
