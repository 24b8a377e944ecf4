-- One row per published run, exam and main lesson: the fit to its calibration population.
with lessons as (
    {{ thetamart_published_lessons() }}
)

select
    lessons.run_id,
    lessons.exam_id,
    lessons.track,
    lessons.year,
    lessons.lesson_id,
    lessons.lesson_name,
    fits.fit_id,
    fits.status,
    fits.explanation,
    fits.converged,
    fits.n_items,
    fits.n_persons,
    lessons.n_invalid_score,
    lessons.n_no_attempt,
    greatest(0, lessons.n_kept - lessons.n_outside_population - lessons.n_after_freeze - fits.n_persons)
        as n_no_estimable_response,
    lessons.absent_rows,
    lessons.absent_means,
    fits.log_likelihood,
    scorings.reliability,
    fits.options ->> 'model' as model,
    coalesce(fits.options ->> 'prior', 'none') as prior,
    fits.prior_weight,
    fits.prior_weight > 0.5 as is_prior_dominated,
    fits.ability_sd,
    fits.ability_sd_se,
    fits.options,
    fits.iterations,
    fits.n_nodes,
    fits.input_hash,
    fits.estimator_version,
    fits.run_id as fitted_in_run_id,
    lessons.n_outside_population,
    lessons.n_after_freeze,
    coalesce(scorings.n_erased, 0) as n_erased,
    nullif(runs.settings ->> 'calibration_population', '[]') as population,
    lessons.freeze_id is not null as is_frozen,
    lessons.is_quarantined
from lessons
inner join {{ thetamart_stored('runs') }} as runs on lessons.settings_run_id = runs.run_id
inner join {{ thetamart_stored('fits') }} as fits on lessons.fit_id = fits.fit_id
left join {{ thetamart_stored('scorings') }} as scorings on lessons.scoring_key = scorings.scoring_key
