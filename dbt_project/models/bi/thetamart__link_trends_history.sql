-- One row per published run and linked exam and main lesson: its cohort and its questions on the common scale.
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
    trends.mean_theta,
    trends.mean_theta_se,
    trends.mean_theta_low,
    trends.mean_theta_high,
    trends.sd_theta,
    trends.mean_b,
    trends.mean_b_se,
    trends.mean_b_low,
    trends.mean_b_high,
    trends.median_b,
    trends.n_without_b,
    trends.b_change,
    trends.b_change_se,
    trends.b_change_low,
    trends.b_change_high
from links
inner join {{ thetamart_stored('link_trends') }} as trends on links.link_number = trends.link_number
