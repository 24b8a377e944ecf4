{# One row per published run, exam and main lesson, with the keys of its results. #}
{% macro thetamart_published_lessons() -%}
    select
        runs.run_id,
        exams.fingerprint,
        exams.exam_id,
        exams.track,
        exams.year,
        lessons.lesson_id,
        lessons.lesson_name,
        lessons.n_kept,
        lessons.n_invalid_score,
        lessons.n_no_attempt,
        lessons.absent_rows,
        lessons.absent_means,
        runs.review_key,
        calibrations.fit_id,
        calibrations.scoring_key
    from {{ thetamart.thetamart_stored('runs') }} as runs
    inner join {{ thetamart.thetamart_stored('run_exams') }} as run_exams on runs.run_id = run_exams.run_id
    inner join {{ thetamart.thetamart_stored('exam_versions') }} as exams on run_exams.fingerprint = exams.fingerprint
    inner join {{ thetamart.thetamart_stored('exam_lessons') }} as lessons on exams.fingerprint = lessons.fingerprint
    inner join {{ thetamart.thetamart_stored('calibrations') }} as calibrations
        on
            lessons.fingerprint = calibrations.fingerprint
            and lessons.lesson_id = calibrations.lesson_id
            and runs.calibration_key = calibrations.calibration_key
    where runs.run_id in (select publications.run_id from {{ thetamart.thetamart_stored('publications') }} as publications)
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
        lessons.n_kept as pool_size,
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


{# The rows of a history view that belong to the published run. #}
{% macro thetamart_current(history) -%}
    select *
    from {{ history }}
    where run_id = (
        select run_id from {{ thetamart.thetamart_stored('publications') }} order by publication_id desc limit 1
    )
{%- endmacro %}
