-- One row per published run, cohort and pair of subjects that share a student.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    pairs.subject,
    pairs.other_subject,
    pairs.n_students,
    pairs.n_edited,
    pairs.correlation,
    pairs.latent_correlation,
    pairs.latent_correlation_edited
from cohorts
inner join {{ thetamart_stored('scaling_pairs') }} as pairs on cohorts.scaling_key = pairs.scaling_key
