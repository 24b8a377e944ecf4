-- Links between exams, and the item bank.

alter table exam_items add column subtopics text[];

-- One exam's lesson on the common scale, or why it is not. Imported parameters are a link without an exam.
create table links (
    link_number integer generated always as identity primary key,
    link_id text unique,
    exam_id text,
    fit_id text references fits,
    base_exam_id text,
    bank_version integer,
    compared_with text,
    path text[],
    design text,
    method text not null,
    status text not null,
    explanation text not null,
    n_shared_items integer,
    n_shared_persons integer,
    n_anchors integer,
    anchor_share double precision,
    anchor_b_min double precision,
    anchor_b_max double precision,
    anchor_b_sd double precision,
    lesson_b_sd double precision,
    n_anchor_subtopics integer,
    n_subtopics integer,
    step_slope double precision,
    step_intercept double precision
);

create table link_constants (
    link_number integer not null references links,
    method text not null,
    slope double precision not null,
    intercept double precision not null,
    slope_se double precision not null,
    intercept_se double precision not null,
    primary key (link_number, method)
);

create table link_anchors (
    link_number integer not null references links,
    content_id text not null,
    status text not null,
    evidence text,
    a double precision,
    b double precision,
    reference_a double precision,
    reference_b double precision,
    rmsd double precision,
    chi2 double precision,
    p_bonferroni double precision,
    slope_change double precision,
    intercept_change double precision,
    primary key (link_number, content_id)
);

-- The last three columns give the linking error of a value at any point of the exam's own scale.
create table link_trends (
    link_number integer primary key references links,
    mean_theta double precision not null,
    mean_theta_se double precision not null,
    mean_theta_low double precision not null,
    mean_theta_high double precision not null,
    sd_theta double precision not null,
    mean_b double precision,
    mean_b_se double precision,
    mean_b_low double precision,
    mean_b_high double precision,
    median_b double precision,
    n_without_b integer not null,
    b_change double precision,
    b_change_se double precision,
    b_change_low double precision,
    b_change_high double precision,
    slope_variance double precision not null,
    covariance double precision not null,
    intercept_variance double precision not null
);

create table link_items (
    link_number integer not null references links,
    content_id text not null,
    a double precision,
    b double precision,
    c double precision,
    d double precision,
    a_se double precision,
    b_se double precision,
    c_se double precision,
    d_se double precision,
    ad_covariance double precision,
    reason text,
    used_in_scores boolean not null,
    primary key (link_number, content_id)
);

create table link_thresholds (
    link_number integer not null references links,
    content_id text not null,
    from_score integer not null,
    to_score integer not null,
    intercept double precision,
    threshold double precision,
    threshold_se double precision,
    primary key (link_number, content_id, to_score)
);

create table link_conversions (
    link_number integer not null references links,
    score integer not null,
    theta double precision,
    base_score double precision not null,
    primary key (link_number, score)
);

create table run_links (
    run_id bigint not null references runs,
    fingerprint text not null,
    lesson_id text not null,
    link_number integer not null references links,
    primary key (run_id, fingerprint, lesson_id)
);

create table bank_versions (
    bank_version integer generated always as identity primary key,
    created_at timestamptz not null default clock_timestamp(),
    created_by text not null,
    source text not null
);

-- A version adds the items of some links to a lesson's bank. An entry without a link empties it.
create table bank_entries (
    entry_number integer generated always as identity primary key,
    bank_version integer not null references bank_versions,
    track text not null,
    lesson_id text not null,
    content_scope text,
    link_number integer references links
);

-- The entries in force.
create view bank_links as
select
    entries.entry_number,
    entries.bank_version,
    entries.track,
    entries.lesson_id,
    entries.content_scope,
    entries.link_number
from bank_entries as entries
where
    entries.link_number is not null
    and not exists (
        select 1 from bank_entries as later
        where
            (later.track, later.lesson_id) = (entries.track, entries.lesson_id)
            and later.entry_number > entries.entry_number
            and later.link_number is null
    );

-- A question keeps the values that it was first banked with.
create view bank_items as
select distinct on (entries.track, entries.lesson_id, entries.content_scope, items.content_id)
    entries.track,
    entries.lesson_id,
    entries.content_scope,
    entries.bank_version,
    items.link_number,
    items.content_id,
    items.a,
    items.b,
    items.c,
    items.d,
    items.a_se,
    items.b_se
from bank_links as entries
inner join link_items as items on entries.link_number = items.link_number
where items.a > 0 and items.b is not null and coalesce(items.reason, '') not in ('extreme_slope', 'identical_responses')
order by entries.track, entries.lesson_id, entries.content_scope, items.content_id, entries.entry_number;
