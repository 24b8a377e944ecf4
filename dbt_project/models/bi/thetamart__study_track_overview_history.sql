-- One row per published run, track and year, with equal weight per lesson that is common to all years.
with lesson_means as (
    select * from {{ ref('thetamart__study_lesson_means_history') }}
)

select
    run_id,
    track,
    year,
    sample_size,
    count(*) filter (where is_common) as n_lessons,
    {% for parameter in ['a', 'b'] %}
        avg(mean_{{ parameter }} order by mean_{{ parameter }}) filter (where is_common) as mean_{{ parameter }},
        percentile_cont(0.5) within group (order by case when is_common then mean_{{ parameter }} end)
            as median_{{ parameter }},
    {% endfor %}
    is_linked
from lesson_means
group by run_id, track, year, sample_size, is_linked
