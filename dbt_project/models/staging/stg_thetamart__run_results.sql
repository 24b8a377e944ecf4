-- One row per exam and lesson: what the current run has stored for it, before anything is published.
with settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }}
),

samplings as (
    select
        asked.fingerprint,
        asked.lesson_id,
        asked.n_replicates - count(fits.fit_id) as n_missing
    from {{ thetamart_stored('run_samplings', after='thetamart__study') }} as asked
    inner join settings on asked.run_id = settings.run_id
    left join {{ thetamart_stored('samples', after='thetamart__study') }} as samples
        on
            asked.pool_fit_id = samples.pool_fit_id
            and asked.seed = samples.seed
            and asked.sample_size = samples.sample_size
            and asked.n_replicates >= samples.replicate
    left join {{ thetamart_stored('fits', after='thetamart__study') }} as fits
        on samples.fit_id = fits.fit_id and asked.sample_size >= fits.n_persons
    group by asked.purpose, asked.fingerprint, asked.lesson_id, asked.sample_size, asked.n_replicates
)

select
    fingerprints.exam_id,
    calibrations.lesson_id,
    fits.converged,
    count(fit_items.content_id) as n_items,
    count(fit_items.a) as n_estimated,
    scorings.n_persons as n_scored,
    (calibrations.fingerprint, calibrations.lesson_id) in (
        select
            samplings.fingerprint,
            samplings.lesson_id
        from samplings
        where samplings.n_missing != 0
    ) as lacks_samples,
    count(reviews.review_number) > 0 as is_reviewed
from fingerprints
cross join settings
inner join {{ thetamart_stored('run_lessons', after='thetamart__calibrate') }} as calibrations
    on fingerprints.fingerprint = calibrations.fingerprint and settings.run_id = calibrations.run_id
inner join {{ thetamart_stored('fits', after='thetamart__calibrate') }} as fits
    on calibrations.fit_id = fits.fit_id
left join {{ thetamart_stored('fit_items', after='thetamart__calibrate') }} as fit_items
    on calibrations.fit_id = fit_items.fit_id
left join {{ thetamart_stored('scorings', after='thetamart__calibrate') }} as scorings
    on calibrations.scoring_key = scorings.scoring_key
left join {{ thetamart_stored('reviews', after='thetamart__review') }} as reviews
    on
        calibrations.fingerprint = reviews.fingerprint
        and calibrations.lesson_id = reviews.lesson_id
        and calibrations.review_key = reviews.review_key
group by fingerprints.exam_id, calibrations.fingerprint, calibrations.lesson_id, fits.converged, scorings.n_persons
