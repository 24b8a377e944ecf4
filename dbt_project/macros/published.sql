{# One row per published run, exam and main lesson, with the keys of its results. #}
{% macro thetamart_published_lessons() -%}
    select * from {{ thetamart.thetamart_stored('run_lessons') }}
    where run_id in (select publications.run_id from {{ thetamart.thetamart_stored('publications') }} as publications)
{%- endmacro %}


{# One row per published run, exam, main lesson, sample size and replicate, with its fit. #}
{% macro thetamart_published_samples(purpose) -%}
    select
        lessons.run_id,
        lessons.track,
        lessons.year,
        lessons.exam_id,
        lessons.lesson_id,
        lessons.lesson_name,
        lessons.pool_size,
        samples.sample_size,
        samples.replicate,
        samples.seed,
        fits.fit_id,
        fits.input_hash,
        fits.status,
        fits.run_id as fitted_in_run_id
    from ({{ thetamart.thetamart_published_lessons() }}) as lessons
    inner join {{ thetamart.thetamart_stored('run_samplings') }} as asked
        on
            lessons.run_id = asked.run_id
            and lessons.fingerprint = asked.fingerprint
            and lessons.lesson_id = asked.lesson_id
    inner join {{ thetamart.thetamart_stored('samples') }} as samples
        on
            asked.pool_fit_id = samples.pool_fit_id
            and asked.seed = samples.seed
            and asked.sample_size = samples.sample_size
            and asked.n_replicates >= samples.replicate
    inner join {{ thetamart.thetamart_stored('fits') }} as fits on samples.fit_id = fits.fit_id
    where asked.purpose = '{{ purpose }}'
{%- endmacro %}


{# One row per published run, exam and main lesson that was reviewed. #}
{% macro thetamart_published_reviews() -%}
    select
        lessons.*,
        reviews.review_number
    from ({{ thetamart.thetamart_published_lessons() }}) as lessons
    inner join {{ thetamart.thetamart_stored('reviews') }} as reviews
        on
            lessons.fingerprint = reviews.fingerprint
            and lessons.review_key = reviews.review_key
            and lessons.lesson_id = reviews.lesson_id
{%- endmacro %}


{# One row per published run, exam and main lesson that could be compared, with its link and its constants. #}
{% macro thetamart_published_links() -%}
    select
        lessons.run_id,
        lessons.track,
        lessons.year,
        lessons.lesson_id,
        lessons.lesson_name,
        lessons.scoring_key,
        links.*,
        constants.slope,
        constants.intercept
    from ({{ thetamart.thetamart_published_lessons() }}) as lessons
    inner join {{ thetamart.thetamart_stored('run_links') }} as run_links
        on
            lessons.run_id = run_links.run_id
            and lessons.fingerprint = run_links.fingerprint
            and lessons.lesson_id = run_links.lesson_id
    inner join {{ thetamart.thetamart_stored('links') }} as links on run_links.link_number = links.link_number
    left join {{ thetamart.thetamart_stored('link_constants') }} as constants
        on links.link_number = constants.link_number and links.method = constants.method
{%- endmacro %}


{# The linking error of a value on the exam's own scale. `trends` is its row of link_trends. #}
{% macro thetamart_link_error(value) -%}
    sqrt(greatest(0, {{ value }} ^ 2 * trends.slope_variance + 2 * {{ value }} * trends.covariance + trends.intercept_variance))
{%- endmacro %}


{# One row per published run and cohort of marks, with the keys of its results. #}
{% macro thetamart_published_cohorts() -%}
    select
        run_cohorts.run_id,
        run_cohorts.cohort,
        run_cohorts.fingerprint,
        run_cohorts.freeze_id,
        rankings.*
    from {{ thetamart.thetamart_stored('run_cohorts') }} as run_cohorts
    inner join {{ thetamart.thetamart_stored('rankings') }} as rankings on run_cohorts.ranking_key = rankings.ranking_key
    where run_cohorts.run_id in (select run_id from {{ thetamart.thetamart_stored('publications') }})
{%- endmacro %}


{# The rows of a history view that belong to the published run. #}
{% macro thetamart_current(history) -%}
    select *
    from {{ history }}
    where run_id = (
        select run_id from {{ thetamart.thetamart_stored('publications') }} order by publication_id desc limit 1
    )
{%- endmacro %}
