-- One row per published run, exam, main lesson and content item: classical statistics and fit.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.content_id,
    found.mean_score,
    found.p,
    found.item_total_r,
    found.item_rest_r,
    found.s_x2,
    found.s_x2_df,
    found.s_x2_p,
    found.bend_z,
    found.rmsd,
    found.infit,
    found.outfit
from reviews
inner join {{ thetamart_stored('review_items') }} as found on reviews.review_number = found.review_number
