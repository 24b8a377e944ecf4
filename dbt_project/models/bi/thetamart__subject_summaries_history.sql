-- One row per published run, cohort and subject: scaled or why not, and its statistics before and after.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    subjects.subject,
    subjects.status,
    subjects.explanation,
    subjects.max_mark,
    subjects.required_group,
    subjects.n_students,
    subjects.kelly_adjustment,
    subjects.mark_mean,
    subjects.mark_sd,
    subjects.mark_min,
    subjects.mark_median,
    subjects.mark_max,
    subjects.measurement_mean,
    subjects.measurement_sd,
    subjects.measurement_min,
    subjects.measurement_median,
    subjects.measurement_max
from cohorts
inner join {{ thetamart_stored('scaling_subjects') }} as subjects on cohorts.scaling_key = subjects.scaling_key
