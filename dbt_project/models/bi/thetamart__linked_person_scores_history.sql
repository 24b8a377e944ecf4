-- One row per published run, linked exam, main lesson and kept person, on the common scale.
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
    persons.person_key,
    links.slope * persons.theta + links.intercept as theta,
    links.slope * persons.theta_se as theta_se,
    case when persons.theta is not null then {{ thetamart_link_error('persons.theta') }} end as link_se
from links
inner join {{ thetamart_stored('link_trends') }} as trends on links.link_number = trends.link_number
inner join {{ thetamart_stored('scoring_persons') }} as persons on links.scoring_key = persons.scoring_key
