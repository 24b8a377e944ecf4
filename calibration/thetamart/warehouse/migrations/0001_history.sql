-- History. Results are stored once under a hash of what they depend on, and a run points at them.

create table pseudonym_secret (
    only_row boolean primary key default true check (only_row),
    inner_key bytea not null,
    outer_key bytea not null
);

-- A random UUID comes from the server's cryptographic generator, and has 122 random bits.
insert into pseudonym_secret (inner_key, outer_key)
values (
    sha512(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())),
    sha512(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()))
);

create table pseudonyms (
    person_key uuid primary key,
    student_id text not null
);

create table runs (
    run_id bigint generated always as identity primary key,
    invocation_id text not null,
    extracted_at timestamptz not null,
    source_version text not null,
    inputs jsonb not null,
    settings jsonb not null,
    calibration_key text not null,
    review_key text not null,
    package_versions jsonb not null
);

create table run_exams (
    run_id bigint not null references runs,
    fingerprint text not null,
    primary key (run_id, fingerprint)
);

create table publications (
    publication_id bigint generated always as identity primary key,
    run_id bigint not null references runs,
    published_at timestamptz not null default clock_timestamp(),
    published_by text not null default session_user
);

create table verdicts (
    run_id bigint not null references runs,
    checked_at timestamptz not null default now(),
    kind text not null,
    check_name text not null,
    exam_id text,
    fingerprint text,
    lesson_id text,
    passed boolean not null,
    problem text,
    n_failing bigint,
    look_in text not null,
    remedy text,
    expectation jsonb
);

create index on verdicts (run_id);

create table exam_versions (
    fingerprint text primary key,
    exam_id text,
    track text,
    year integer,
    attendance integer,
    content_scope text,
    is_superseded boolean,
    raw_rows bigint not null,
    orphan_rows bigint not null,
    superseded_rows bigint not null,
    inactive_request_rows bigint not null,
    deleted_question_rows bigint not null,
    inactive_question_rows bigint not null,
    excluded_question_rows bigint not null,
    unselected_lesson_rows bigint not null,
    mapped_rows bigint not null,
    collapsed_rows bigint not null,
    distinct_rows bigint not null,
    invalid_score_rows bigint not null,
    no_attempt_rows bigint not null,
    kept_rows bigint not null
);

create table exam_lessons (
    fingerprint text not null references exam_versions,
    lesson_id text not null,
    lesson_name text not null,
    n_kept integer not null,
    n_invalid_score integer not null,
    n_no_attempt integer not null,
    absent_rows bigint not null,
    absent_means text,
    primary key (fingerprint, lesson_id)
);

create table exam_items (
    fingerprint text not null references exam_versions,
    lesson_id text not null,
    content_id text not null,
    question_id text not null,
    position integer,
    answer_key text,
    max_score double precision,
    primary key (fingerprint, content_id)
);

create table fits (
    fit_id text primary key,
    run_id bigint not null references runs,
    input_hash text not null,
    options jsonb not null,
    estimator_version integer not null,
    status text not null,
    explanation text,
    converged boolean not null,
    n_persons integer not null,
    n_items integer not null,
    log_likelihood double precision,
    ability_sd double precision,
    ability_sd_se double precision,
    prior_weight double precision,
    iterations integer,
    n_nodes integer
);

create table fit_items (
    fit_id text not null,
    content_id text not null,
    n integer not null,
    n_correct integer not null,
    a double precision,
    b double precision,
    c double precision,
    d double precision,
    a_se double precision,
    b_se double precision,
    c_se double precision,
    d_se double precision,
    ad_covariance double precision,
    prior_weight double precision,
    stability text not null,
    a_stability text not null,
    b_stability text not null,
    reason text,
    used_in_scores boolean not null,
    primary key (fit_id, content_id)
);

create table fit_thresholds (
    fit_id text not null,
    content_id text not null,
    from_score integer not null,
    to_score integer not null,
    intercept double precision,
    threshold double precision,
    threshold_se double precision
);

create index on fit_thresholds (fit_id);

create table fit_curves (
    fit_id text not null,
    content_id text not null,
    theta double precision not null,
    n_persons double precision not null,
    proportion_correct double precision not null
);

create index on fit_curves (fit_id);

create table scorings (
    scoring_key integer generated always as identity primary key,
    scoring_id text not null unique,
    fit_id text not null references fits,
    n_persons integer not null,
    reliability double precision
);

create table scoring_items (
    scoring_key integer not null,
    content_id text not null,
    information double precision,
    information_percentile double precision,
    information_label text,
    primary key (scoring_key, content_id)
);

create table scoring_persons (
    scoring_key integer not null,
    person_key uuid not null,
    theta double precision,
    theta_se double precision,
    person_fit double precision,
    n_items integer not null,
    n_correct integer not null
);

create index on scoring_persons (scoring_key);

create table calibrations (
    fingerprint text not null,
    calibration_key text not null,
    lesson_id text not null,
    fit_id text not null references fits,
    scoring_key integer references scorings,
    primary key (fingerprint, calibration_key, lesson_id),
    foreign key (fingerprint, lesson_id) references exam_lessons
);

create table reviews (
    review_number integer generated always as identity primary key,
    fingerprint text not null,
    review_key text not null,
    lesson_id text not null,
    alpha double precision,
    mean_q3 double precision,
    eigenvalue double precision,
    simulated_eigenvalue double precision,
    is_multidimensional boolean not null,
    n_unusual_persons integer not null,
    notes text,
    unique (fingerprint, review_key, lesson_id)
);

create table review_items (
    review_number integer not null,
    content_id text not null,
    mean_score double precision,
    p double precision,
    item_total_r double precision,
    item_rest_r double precision,
    s_x2 double precision,
    s_x2_df double precision,
    s_x2_p double precision,
    bend_z double precision,
    rmsd double precision,
    infit double precision,
    outfit double precision
);

create index on review_items (review_number);

create table review_options (
    review_number integer not null,
    content_id text not null,
    option text not null,
    is_key boolean not null,
    n integer not null,
    proportion double precision,
    mean_rest double precision,
    r_rest double precision,
    share_fifth_1 double precision,
    share_fifth_2 double precision,
    share_fifth_3 double precision,
    share_fifth_4 double precision,
    share_fifth_5 double precision
);

create index on review_options (review_number);

create table review_pairs (
    review_number integer not null,
    content_id text not null,
    other_content_id text not null,
    n integer not null,
    q3 double precision,
    excess double precision,
    p_bonferroni double precision
);

create index on review_pairs (review_number);

create table review_dif (
    review_number integer not null,
    content_id text not null,
    attribute text not null,
    reference_group text not null,
    focal_group text not null,
    n_reference integer not null,
    n_focal integer not null,
    matched_on text not null,
    ets_class text,
    mh_odds_ratio double precision,
    mh_delta double precision,
    mh_delta_se double precision,
    mh_chi2 double precision,
    mh_p double precision,
    lr_uniform double precision,
    lr_nonuniform double precision,
    lr_p double precision,
    delta_r2 double precision
);

create index on review_dif (review_number);

create table review_flags (
    review_number integer not null,
    content_id text not null,
    queue_position integer not null,
    flag text not null,
    suggested_key text,
    evidence text not null
);

create index on review_flags (review_number);

-- A pool is named by its own fit, whose id covers its responses and the fit options.
create table samples (
    pool_fit_id text not null references fits,
    seed bigint not null,
    sample_size integer not null,
    replicate integer not null,
    fit_id text not null references fits,
    primary key (pool_fit_id, seed, sample_size, replicate)
);

-- What a run asks for. The purpose is study or sweep.
create table run_samplings (
    run_id bigint not null references runs,
    purpose text not null,
    fingerprint text not null,
    lesson_id text not null,
    sample_size integer not null,
    pool_fit_id text not null references fits,
    seed bigint not null,
    n_replicates integer not null,
    primary key (run_id, purpose, fingerprint, lesson_id, sample_size)
);

-- People without a value for an attribute form the group null.
create table group_scores (
    fingerprint text not null references exam_versions,
    scoring_key integer not null references scorings,
    attribute text not null,
    value text,
    n_persons integer not null,
    mean_theta double precision,
    sd_theta double precision
);

create index on group_scores (fingerprint, scoring_key);

-- Not history: the hash of the SQL that each of our views and working tables was made from.
create table definitions (
    relation_name text primary key,
    definition_hash text not null
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'thetamart history is append-only: % on % is refused', tg_op, tg_table_name;
end
$$;
