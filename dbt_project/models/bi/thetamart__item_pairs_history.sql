-- One row per published run, exam, main lesson and pair of questions whose Q3 is 0.1 over the lesson's mean.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.content_id,
    found.other_content_id,
    found.n,
    found.q3,
    found.excess,
    found.p_bonferroni
from reviews
inner join {{ thetamart_stored('review_pairs') }} as found on reviews.review_number = found.review_number
