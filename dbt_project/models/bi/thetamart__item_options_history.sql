-- One row per published run, exam, content item and option that was chosen.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.content_id,
    found.option,
    found.is_key,
    found.n,
    found.proportion,
    found.mean_rest,
    found.r_rest,
    found.share_fifth_1,
    found.share_fifth_2,
    found.share_fifth_3,
    found.share_fifth_4,
    found.share_fifth_5
from reviews
inner join {{ thetamart_stored('review_options') }} as found on reviews.review_number = found.review_number
