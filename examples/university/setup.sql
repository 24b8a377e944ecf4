-- A synthetic exam office: UUIDs for candidates, integers for the rest, and numeric outcome codes.
create schema "Registry";
select setseed(0.27);

create table "Registry".module as
select * from (values (1, 'Statistics'), (2, 'Anatomy')) as module (module_no, title);

create table "Registry".paper as
select
    module_no * 10 + resit as paper_no,
    module_no,
    date '2026-06-01' + resit * 365 as held_on
from "Registry".module
cross join generate_series(0, 1) as resit;

create table "Registry".task as
select
    paper_no,
    paper_no * 100 + place as task_no,
    place,
    0.7 + random() as true_slope,
    3 * random() - 1.5 as true_difficulty
from "Registry".paper
cross join generate_series(1, 15) as place;

create table "Registry".script as
select
    paper_no,
    md5('script' || paper_no || '/' || seat)::uuid as script_uuid,
    md5('candidate' || paper_no % 10 || '/' || seat)::uuid as candidate_uuid,
    seat > 395 as is_annulled,
    sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()) as true_ability
from "Registry".paper
cross join generate_series(1, 400) as seat;

create table "Registry".outcome as
select
    script.script_uuid,
    task.task_no,
    case
        when task.place = 15 and random() < 0.05 then 7
        when random() < 1 / (1 + exp(-task.true_slope * (script.true_ability - task.true_difficulty))) then 1
        when random() < 0.1 then 9
        else 0
    end as code
from "Registry".script
inner join "Registry".task on script.paper_no = task.paper_no;
