-- One row per published run, exam, main lesson and group of students.
-- The groups of an attribute that are too small to show share one row, with no name and no figures.
with lessons as (
    {{ thetamart_published_lessons() }}
),

sized as (
    select
        lessons.run_id,
        lessons.exam_id,
        lessons.track,
        lessons.year,
        lessons.lesson_id,
        lessons.lesson_name,
        figures.attribute,
        figures.value,
        figures.n_persons,
        figures.mean_theta,
        figures.sd_theta,
        (runs.settings ->> 'min_group_size')::integer as min_group_size,
        sum(figures.n_persons) over smaller_groups as n_in_smaller_groups
    from lessons
    inner join {{ thetamart_stored('runs') }} as runs on lessons.run_id = runs.run_id
    inner join {{ thetamart_stored('group_scores') }} as figures
        on lessons.fingerprint = figures.fingerprint and lessons.scoring_key = figures.scoring_key
    window smaller_groups as (
        partition by lessons.run_id, lessons.exam_id, lessons.lesson_id, figures.attribute
        order by figures.n_persons, figures.value
        rows between unbounded preceding and 1 preceding
    )
),

-- A few hidden people could be worked out from the total, so the next group up is hidden with them.
judged as (
    select
        *,
        least(n_persons, n_in_smaller_groups) < min_group_size or value is null as is_withheld
    from sized
)

select distinct
    run_id,
    exam_id,
    track,
    year,
    lesson_id,
    lesson_name,
    attribute,
    case when not is_withheld then value end as value,
    case when not is_withheld then n_persons end as n_persons,
    case when not is_withheld then mean_theta end as mean_theta,
    case when not is_withheld then sd_theta end as sd_theta,
    is_withheld
from judged
