-- One row per published run, cohort, scaled subject and pass.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    parameters.subject,
    parameters.stage,
    parameters.delta,
    parameters.spread,
    parameters.skewness,
    parameters.kurtosis,
    parameters.delta_se,
    parameters.spread_se,
    parameters.skewness_se,
    parameters.kurtosis_se,
    parameters.is_constrained,
    parameters.n_marks,
    parameters.n_linked,
    parameters.chi2,
    parameters.df
from cohorts
inner join {{ thetamart_stored('scaling_parameters') }} as parameters on cohorts.scaling_key = parameters.scaling_key
