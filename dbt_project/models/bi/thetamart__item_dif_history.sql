-- One row per published run, exam, content item, attribute and focal group that is large enough.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.content_id,
    found.attribute,
    found.reference_group,
    found.focal_group,
    found.n_reference,
    found.n_focal,
    found.matched_on,
    found.mh_odds_ratio,
    found.mh_delta,
    found.mh_delta_se,
    found.mh_chi2,
    found.mh_p,
    found.ets_class,
    found.lr_uniform,
    found.lr_nonuniform,
    found.lr_p,
    found.delta_r2
from reviews
inner join {{ thetamart_stored('review_dif') }} as found on reviews.review_number = found.review_number
