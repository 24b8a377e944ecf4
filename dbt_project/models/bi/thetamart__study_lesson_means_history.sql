-- One row per published run, track, main lesson and year, with equal weight per question.
-- Every question counted has a value in every fit, so this is also the mean over fits of their means.
with question_means as (
    select * from {{ ref('thetamart__study_question_means_history') }}
),

lesson_means as (
    select
        run_id,
        track,
        lesson_id,
        lesson_name,
        year,
        exam_id,
        sample_size,
        is_linked,
        max(n_fits) as n_fits,
        count(*) as n_questions,
        {% for parameter in ['a', 'b'] %}
            avg(mean_{{ parameter }} order by mean_{{ parameter }}) as mean_{{ parameter }},
            percentile_cont(0.5) within group (order by mean_{{ parameter }}) as median_{{ parameter }},
            count(*) - count(mean_{{ parameter }}) as n_without_{{ parameter }},
        {% endfor %}
        dense_rank() over (partition by run_id, track order by year) as year_number
    from question_means
    group by run_id, track, lesson_id, lesson_name, year, exam_id, sample_size, is_linked
)

select
    run_id,
    track,
    lesson_id,
    lesson_name,
    year,
    exam_id,
    sample_size,
    n_fits,
    n_questions,
    mean_a,
    median_a,
    n_without_a,
    mean_b,
    median_b,
    n_without_b,
    count(mean_a + mean_b) over (partition by run_id, track, lesson_id)
    = max(year_number) over (partition by run_id, track) as is_common,
    is_linked
from lesson_means
