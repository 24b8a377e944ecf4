-- One row per published run, exam, main lesson and flag on a question: the review's queue.
with reviews as (
    {{ thetamart_published_reviews() }}
)

select
    reviews.run_id,
    reviews.exam_id,
    reviews.lesson_id,
    reviews.lesson_name,
    found.queue_position,
    found.content_id,
    found.flag,
    found.suggested_key,
    found.evidence
from reviews
inner join {{ thetamart_stored('review_flags') }} as found on reviews.review_number = found.review_number
