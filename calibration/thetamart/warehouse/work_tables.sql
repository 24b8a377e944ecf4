-- Working tables that Python fills. A build can remake them all from the inputs.
-- They are unlogged, so a server crash empties them together with the ledger that describes them.

create unlogged table ledger (
    node text not null,
    exam_key integer not null,
    stamp text,
    primary key (node, exam_key)
);

create unlogged table completed_nodes (
    node text primary key,
    run_id bigint not null
);

create unlogged table exam_keys (
    exam_key integer generated always as identity primary key,
    exam_id text unique,
    cohort text collate "C" unique
);

create unlogged table extracted_fingerprints (
    exam_key integer primary key,
    exam_id text,
    cohort text,
    fingerprint text not null,
    raw_rows bigint not null
);

create unlogged table extracted_exams (
    exam_key integer not null,
    exam_id text collate "C",
    track text,
    year integer,
    is_superseded boolean,
    attendance integer,
    absent_means text,
    content_scope text
);

create unlogged table extracted_lessons (
    exam_key integer not null,
    lesson_id text collate "C",
    lesson_name text,
    parent_lesson_id text collate "C",
    is_selected boolean
);

create unlogged table extracted_questions (
    exam_key integer not null,
    question_key integer not null,
    question_id text collate "C",
    exam_id text collate "C",
    lesson_id text collate "C",
    content_id text collate "C",
    position integer,
    answer_key text,
    max_score double precision,
    is_active boolean,
    is_deleted boolean
);

create unlogged table extracted_requests (
    exam_key integer not null,
    request_key integer not null,
    request_id text collate "C",
    exam_id text collate "C",
    student_id text collate "C",
    is_active boolean,
    started_at text collate "C"
);

-- Millions of responses repeat a few thousand distinct answers, so each is copied and scored once.
-- An answer's number is its 64-bit hash. Should two ever be equal, the key stops the build.
create unlogged table extracted_answers (
    exam_key integer not null,
    answer_number bigint not null,
    question_key integer,
    question_id text collate "C",
    answer_status text collate "C",
    chosen_option text,
    score double precision,
    n_rows bigint not null,
    primary key (exam_key, answer_number)
);

create unlogged table extracted_sheets (
    exam_key integer not null,
    request_key integer,
    request_id text collate "C",
    answer_numbers bigint[] not null
);

create unlogged table extracted_lesson_scores (
    exam_key integer not null,
    request_key integer,
    request_id text collate "C",
    lesson_id text collate "C",
    is_valid boolean
);

create unlogged table extracted_student_groups (
    exam_key integer not null,
    student_id text collate "C",
    attribute text collate "C",
    value text collate "C",
    exam_id text collate "C"
);

create unlogged table extracted_marks (
    exam_key integer not null,
    student_id text collate "C",
    subject text collate "C",
    mark text,
    cohort text
);

create unlogged table extracted_subjects (
    exam_key integer not null,
    subject text collate "C",
    max_mark double precision,
    required_group text,
    cohort text
);

-- Each batch of exams reads only its own rows.
create index on extracted_questions (exam_key);
create index on extracted_requests (exam_key);
create index on extracted_sheets (exam_key);
create index on extracted_lesson_scores (exam_key);
create index on extracted_student_groups (exam_key);
create index on extracted_marks (exam_key);
