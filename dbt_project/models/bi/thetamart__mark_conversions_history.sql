-- One row per published run, cohort, scaled subject and possible mark.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    conversions.subject,
    conversions.mark,
    conversions.measurement,
    conversions.measurement_se,
    conversions.conversion_se,
    conversions.beta,
    conversions.is_extrapolated,
    conversions.n_students
from cohorts
inner join {{ thetamart_stored('scaling_conversions') }} as conversions on cohorts.scaling_key = conversions.scaling_key
