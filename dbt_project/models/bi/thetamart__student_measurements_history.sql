-- One row per published run, cohort, student and subject with a mark.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    marks.person_key,
    marks.subject,
    marks.mark,
    marks.measurement,
    marks.measurement_se,
    marks.is_extrapolated,
    marks.is_counted
from cohorts
inner join {{ thetamart_stored('ranking_marks') }} as marks on cohorts.ranking_key = marks.ranking_key
