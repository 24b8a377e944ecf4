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
