-- One row per published run, cohort, scaled subject, pass and class interval of ability.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    intervals.subject,
    intervals.stage,
    intervals.class_interval,
    intervals.n,
    intervals.beta,
    intervals.observed,
    intervals.expected,
    intervals.chi2
from cohorts
inner join {{ thetamart_stored('scaling_intervals') }} as intervals on cohorts.scaling_key = intervals.scaling_key
