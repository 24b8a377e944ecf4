-- One row per published run and exam: where each raw response row went.
select
    run_exams.run_id,
    exams.exam_id,
    exams.track,
    exams.year,
    exams.attendance,
    exams.is_superseded,
    exams.raw_rows,
    exams.orphan_rows,
    exams.superseded_rows,
    exams.inactive_request_rows,
    exams.deleted_question_rows,
    exams.inactive_question_rows,
    exams.excluded_question_rows,
    exams.unselected_lesson_rows,
    exams.mapped_rows,
    exams.collapsed_rows,
    exams.distinct_rows,
    exams.invalid_score_rows,
    exams.no_attempt_rows,
    exams.kept_rows,
    exams.fingerprint,
    exams.repeat_sitting_rows,
    run_exams.is_quarantined
from {{ thetamart_stored('run_exams') }} as run_exams
inner join {{ thetamart_stored('exam_versions') }} as exams on run_exams.fingerprint = exams.fingerprint
where run_exams.run_id in (select publications.run_id from {{ thetamart_stored('publications') }} as publications)
