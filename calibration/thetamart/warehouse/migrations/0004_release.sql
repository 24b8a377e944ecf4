-- Releasing results: approval, quarantine, freezes, reported scores and erasure.

-- A row freezes an exam or a cohort as a run had it. A row without a run lifts the freeze.
create table freezes (
    freeze_id integer generated always as identity primary key,
    exam_id text,
    cohort text,
    run_id bigint references runs,
    created_at timestamptz not null default clock_timestamp(),
    created_by text not null,
    reason text,
    check ((exam_id is null) != (cohort is null))
);

create view freezes_in_force as
with latest as (
    select distinct on (exam_id, cohort)
        freeze_id,
        exam_id,
        cohort,
        run_id
    from freezes
    order by exam_id asc, cohort asc, freeze_id desc
)

select * from latest where run_id is not null;

-- A frozen or quarantined exam keeps results that an earlier run's settings made. Null means as the run.
alter table run_exams
add column calibration_key text,
add column review_key text,
add column settings_run_id bigint,
add column freeze_id integer references freezes,
add column is_quarantined boolean not null default false;

create table run_quarantines (
    run_id bigint not null references runs,
    exam_id text not null,
    reason text not null,
    raw_rows bigint not null,
    results_run_id bigint,
    primary key (run_id, exam_id)
);

alter table exam_versions add column repeat_sitting_rows bigint not null default 0;

-- The pool is what the study samples. Its fit differs from fit_id only under a freeze.
alter table calibrations
add column pool_fit_id text references fits,
add column pool_size integer,
add column n_outside_population integer not null default 0,
add column n_after_freeze integer not null default 0;

alter table scorings add column n_erased integer not null default 0;

alter table rankings add column n_erased integer not null default 0;

-- Why the person did not enter the fit. Null if they did.
alter table scoring_persons add column left_out text;

create view run_exam_keys as
select
    run_exams.run_id,
    run_exams.fingerprint,
    coalesce(run_exams.calibration_key, runs.calibration_key) as calibration_key,
    coalesce(run_exams.review_key, runs.review_key) as review_key,
    coalesce(run_exams.settings_run_id, runs.run_id) as settings_run_id,
    run_exams.freeze_id,
    run_exams.is_quarantined
from run_exams
inner join runs on run_exams.run_id = runs.run_id;

-- One row per run, exam and main lesson, with the keys of its results.
create view run_lessons as
select
    keys.run_id,
    exams.fingerprint,
    exams.exam_id,
    exams.track,
    exams.year,
    exams.content_scope,
    lessons.lesson_id,
    lessons.lesson_name,
    lessons.n_kept,
    lessons.n_invalid_score,
    lessons.n_no_attempt,
    lessons.absent_rows,
    lessons.absent_means,
    keys.review_key,
    calibrations.fit_id,
    calibrations.scoring_key,
    keys.calibration_key,
    keys.settings_run_id,
    keys.freeze_id,
    keys.is_quarantined,
    coalesce(calibrations.pool_fit_id, calibrations.fit_id) as pool_fit_id,
    coalesce(calibrations.pool_size, lessons.n_kept) as pool_size,
    calibrations.n_outside_population,
    calibrations.n_after_freeze
from run_exam_keys as keys
inner join exam_versions as exams on keys.fingerprint = exams.fingerprint
inner join exam_lessons as lessons on exams.fingerprint = lessons.fingerprint
inner join calibrations
    on
        lessons.fingerprint = calibrations.fingerprint
        and lessons.lesson_id = calibrations.lesson_id
        and keys.calibration_key = calibrations.calibration_key;

-- The runs that have passed every check, whether they were then published or held.
create table checked_runs (
    run_id bigint primary key references runs,
    checked_at timestamptz not null default clock_timestamp(),
    is_held boolean not null
);

insert into checked_runs
select
    run_id,
    min(published_at) as checked_at,
    false as is_held
from publications
group by run_id;

alter table publications add column reason text;

-- A lesson's abilities on a reporting scale.
create table gradings (
    grading_key integer generated always as identity primary key,
    grading_id text not null unique,
    scoring_key integer not null references scorings,
    scale jsonb not null,
    scale_exam_id text
);

create table grading_persons (
    grading_key integer not null,
    person_key uuid not null,
    score double precision,
    score_se double precision,
    level text,
    percentile double precision
);

create index on grading_persons (grading_key);

create table grading_cuts (
    grading_key integer not null references gradings,
    level text not null,
    cut_score double precision not null,
    share_reaching double precision,
    accuracy double precision,
    consistency double precision,
    primary key (grading_key, level)
);

create table run_gradings (
    run_id bigint not null references runs,
    fingerprint text not null,
    lesson_id text not null,
    grading_key integer not null references gradings,
    primary key (run_id, fingerprint, lesson_id)
);

-- What removed history on request: an erasure, which names nobody, or pruning.
create table removals (
    removal_id integer generated always as identity primary key,
    kind text not null,
    created_at timestamptz not null default clock_timestamp(),
    created_by text not null,
    detail text not null
);
