-- One row per published run, exam, main lesson and question shared with the form that it was compared with.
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
    links.compared_with,
    anchors.content_id,
    anchors.status,
    anchors.evidence,
    anchors.a,
    anchors.b,
    anchors.reference_a,
    anchors.reference_b,
    anchors.rmsd,
    anchors.chi2,
    anchors.p_bonferroni,
    anchors.slope_change,
    anchors.intercept_change
from links
inner join {{ thetamart_stored('link_anchors') }} as anchors on links.link_number = anchors.link_number
