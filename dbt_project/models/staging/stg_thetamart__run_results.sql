-- One row per exam and lesson: what the current run has stored for it, before anything is published.
with settings as (
    select * from {{ ref('stg_thetamart__settings') }}
),

fingerprints as (
    select * from {{ ref('stg_thetamart__fingerprints') }}
)

select
    fingerprints.exam_id,
    calibrations.lesson_id,
    fits.converged,
    count(fit_items.content_id) as n_items,
    count(fit_items.a) as n_estimated,
    scorings.n_persons as n_scored
from fingerprints
cross join settings
inner join {{ thetamart_stored('calibrations', after='thetamart__calibrate') }} as calibrations
    on fingerprints.fingerprint = calibrations.fingerprint and settings.calibration_key = calibrations.calibration_key
inner join {{ thetamart_stored('fits', after='thetamart__calibrate') }} as fits
    on calibrations.fit_id = fits.fit_id
left join {{ thetamart_stored('fit_items', after='thetamart__calibrate') }} as fit_items
    on calibrations.fit_id = fit_items.fit_id
left join {{ thetamart_stored('scorings', after='thetamart__calibrate') }} as scorings
    on calibrations.scoring_key = scorings.scoring_key
group by fingerprints.exam_id, calibrations.lesson_id, fits.converged, scorings.n_persons
