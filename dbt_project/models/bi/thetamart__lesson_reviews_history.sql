-- One row per published run, exam and main lesson that has a fit: what the review found in it as a whole.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.alpha,
    found.mean_q3,
    found.eigenvalue,
    found.simulated_eigenvalue,
    found.is_multidimensional,
    found.n_unusual_persons,
    found.notes
from reviews
inner join {{ thetamart_stored('reviews') }} as found on reviews.review_number = found.review_number
