-- One row per published run and cohort of marks: its rows and students counted, and its Standard Instrument.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    cohorts.raw_rows,
    cohorts.absent_rows,
    cohorts.repeated_rows,
    cohorts.raw_rows - cohorts.absent_rows - cohorts.repeated_rows as n_marks,
    cohorts.n_students,
    cohorts.n_ranked,
    cohorts.n_provisional,
    cohorts.n_erased,
    scalings.instrument_delta,
    scalings.instrument_spread,
    scalings.instrument_spread ^ (-0.5) as instrument_error_sd,
    scalings.reliability_unedited,
    scalings.reliability_edited,
    scalings.run_id as scaled_in_run_id,
    cohorts.freeze_id is not null as is_frozen,
    cohorts.fingerprint
from cohorts
inner join {{ thetamart_stored('scalings') }} as scalings on cohorts.scaling_key = scalings.scaling_key
