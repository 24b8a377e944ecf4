-- One row per published run, exam, main lesson and method: the constants of a link, or why there is none.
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
    coalesce(constants.method, links.method) as method,
    coalesce(constants.method = links.method, true) as is_applied,
    links.status,
    links.explanation,
    constants.slope,
    constants.intercept,
    constants.slope_se,
    constants.intercept_se,
    links.design,
    links.compared_with,
    links.path,
    links.bank_version,
    links.n_shared_items,
    links.n_shared_persons,
    links.n_anchors,
    links.anchor_share,
    links.anchor_b_min,
    links.anchor_b_max,
    links.anchor_b_sd,
    links.lesson_b_sd,
    links.n_anchor_subtopics,
    links.n_subtopics,
    links.step_slope,
    links.step_intercept
from links
left join {{ thetamart_stored('link_constants') }} as constants on links.link_number = constants.link_number
