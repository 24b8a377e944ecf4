-- Synthetic rows in the columns of Moodle's quiz tables that the mapping reads.
create schema moodle;
select setseed(0.41);

create table moodle.mdl_course (id bigint primary key, shortname varchar(255), fullname varchar(254));
create table moodle.mdl_quiz (id bigint primary key, course bigint, name varchar(255));
create table moodle.mdl_quiz_attempts (
    id bigserial primary key, quiz bigint, userid bigint, attempt integer, uniqueid bigserial unique,
    preview smallint, state varchar(16), timestart bigint, unique (quiz, userid, attempt)
);
create table moodle.mdl_question_attempts (
    id bigserial primary key, questionusageid bigint, slot bigint, questionid bigint, maxmark numeric(12, 7)
);
create table moodle.mdl_question_attempt_steps (
    id bigserial primary key, questionattemptid bigint, sequencenumber bigint, state varchar(13)
);

insert into moodle.mdl_course values (2, 'BIO101', 'Introduction to Biology');
insert into moodle.mdl_quiz values (1, 2, 'Cells'), (2, 2, 'Not opened yet');

-- 300 students. Users 1 to 20 abandon their first attempt, 1 to 60 try again, and user 999 previews.
insert into moodle.mdl_quiz_attempts (quiz, userid, attempt, preview, state, timestart)
select
    1 as quiz,
    userid,
    attempt,
    (userid = 999)::integer as preview,
    case when userid <= 20 and attempt = 1 then 'abandoned' else 'finished' end as state,
    1780000000 + attempt * 86400 as timestart
from unnest(array(select generate_series(1, 300)) || 999) as userid
cross join generate_series(1, 2) as attempt
where attempt = 1 or userid <= 60;

-- Slot 1 is a description, which carries no marks. Slot 14 draws one of two questions.
insert into moodle.mdl_question_attempts (questionusageid, slot, questionid, maxmark)
select
    attempts.uniqueid,
    slot,
    100 + slot + (slot = 14 and attempts.userid % 2 = 0)::integer as questionid,
    (slot > 1)::integer as maxmark
from moodle.mdl_quiz_attempts as attempts
cross join generate_series(1, 14) as slot;

insert into moodle.mdl_question_attempt_steps (questionattemptid, sequencenumber, state)
select
    questions.id,
    step,
    case
        when step = 0 then 'todo'
        when step = 1 then 'complete'
        when questions.slot = 1 then 'finished'
        -- Later slots are harder, and ability rises with the last two digits of the user id.
        when random() < 1 / (1 + exp((questions.slot - 8) / 4.0 - (attempts.userid % 100 - 50) / 22.0))
            then 'gradedright'
        when random() < 0.1 then 'gaveup'
        else 'gradedwrong'
    end as state
from moodle.mdl_question_attempts as questions
inner join moodle.mdl_quiz_attempts as attempts on questions.questionusageid = attempts.uniqueid
cross join generate_series(0, 2) as step
where step < 2 or attempts.state = 'finished';
