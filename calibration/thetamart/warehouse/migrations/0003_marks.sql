-- Subject marks on one scale.

alter table verdicts add column cohort text;

-- A cohort's conversion tables.
create table scalings (
    scaling_key integer generated always as identity primary key,
    scaling_id text not null unique,
    run_id bigint not null references runs,
    instrument_delta double precision,
    instrument_spread double precision,
    reliability_unedited double precision,
    reliability_edited double precision
);

create table scaling_subjects (
    scaling_key integer not null references scalings,
    subject text not null,
    status text not null,
    explanation text,
    max_mark integer not null,
    required_group text,
    n_students integer not null,
    kelly_adjustment double precision,
    mark_mean double precision,
    mark_sd double precision,
    mark_min double precision,
    mark_median double precision,
    mark_max double precision,
    measurement_mean double precision,
    measurement_sd double precision,
    measurement_min double precision,
    measurement_median double precision,
    measurement_max double precision,
    primary key (scaling_key, subject)
);

create table scaling_parameters (
    scaling_key integer not null references scalings,
    subject text not null,
    stage text not null,
    delta double precision not null,
    spread double precision not null,
    skewness double precision not null,
    kurtosis double precision not null,
    delta_se double precision,
    spread_se double precision,
    skewness_se double precision,
    kurtosis_se double precision,
    is_constrained boolean not null,
    n_marks integer not null,
    n_linked integer not null,
    chi2 double precision not null,
    df integer not null,
    primary key (scaling_key, subject, stage)
);

create table scaling_conversions (
    scaling_key integer not null references scalings,
    subject text not null,
    mark integer not null,
    measurement double precision not null,
    measurement_se double precision not null,
    conversion_se double precision not null,
    beta double precision not null,
    is_extrapolated boolean not null,
    n_students integer not null,
    primary key (scaling_key, subject, mark)
);

create table scaling_intervals (
    scaling_key integer not null references scalings,
    subject text not null,
    stage text not null,
    class_interval integer not null,
    n integer not null,
    beta double precision not null,
    observed double precision not null,
    expected double precision not null,
    chi2 double precision not null,
    primary key (scaling_key, subject, stage, class_interval)
);

create table scaling_pairs (
    scaling_key integer not null references scalings,
    subject text not null,
    other_subject text not null,
    n_students integer not null,
    n_edited integer not null,
    correlation double precision,
    latent_correlation double precision,
    latent_correlation_edited double precision,
    primary key (scaling_key, subject, other_subject)
);

create table scaling_cuts (
    scaling_key integer not null references scalings,
    editing_cut double precision,
    mean_shift double precision,
    largest_shift double precision,
    median_rank_move double precision,
    rank_move_95 double precision,
    largest_rank_move double precision
);

-- A cohort's students under some conversion tables, which a freeze may have carried over.
create table rankings (
    ranking_key integer generated always as identity primary key,
    ranking_id text not null unique,
    scaling_key integer not null references scalings,
    raw_rows bigint not null,
    absent_rows bigint not null,
    repeated_rows bigint not null,
    n_students integer not null,
    n_ranked integer not null,
    n_provisional integer not null
);

create table ranking_marks (
    ranking_key integer not null,
    person_key uuid not null,
    subject text not null,
    mark double precision not null,
    measurement double precision,
    measurement_se double precision,
    is_extrapolated boolean not null,
    is_counted boolean not null
);

create index on ranking_marks (ranking_key);

create table ranking_students (
    ranking_key integer not null,
    person_key uuid not null,
    n_subjects integer not null,
    n_unscaled integer not null,
    profile_sd double precision,
    profile_flag text,
    is_eligible boolean not null,
    reason text,
    aggregate double precision,
    aggregate_se double precision,
    rank integer,
    percentile double precision,
    is_provisional boolean not null,
    aggregate_low double precision,
    aggregate_high double precision,
    rank_best integer,
    rank_worst integer
);

create index on ranking_students (ranking_key);

create table run_cohorts (
    run_id bigint not null references runs,
    cohort text not null,
    fingerprint text not null,
    ranking_key integer not null references rankings,
    freeze_id integer,
    primary key (run_id, cohort)
);
