-- One row per published run, linked exam, main lesson and raw score, with its equivalent on the base form.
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
    conversions.score,
    conversions.theta,
    conversions.base_score
from links
inner join {{ thetamart_stored('link_conversions') }} as conversions on links.link_number = conversions.link_number
