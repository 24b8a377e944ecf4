-- One row per published run, cohort and student.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    students.person_key,
    students.n_subjects,
    students.n_unscaled,
    students.profile_sd,
    students.profile_flag,
    students.is_eligible,
    students.reason,
    students.aggregate,
    students.aggregate_se,
    students.rank,
    students.percentile,
    students.is_provisional,
    students.aggregate_low,
    students.aggregate_high,
    students.rank_best,
    students.rank_worst
from cohorts
inner join {{ thetamart_stored('ranking_students') }} as students on cohorts.ranking_key = students.ranking_key
