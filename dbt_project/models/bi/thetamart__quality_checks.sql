-- One row per verdict of an assertion or expectation, in any run: those that failed are never published.
select
    verdicts.run_id,
    verdicts.checked_at,
    verdicts.kind,
    verdicts.check_name,
    verdicts.exam_id,
    verdicts.lesson_id,
    verdicts.passed,
    verdicts.problem,
    verdicts.n_failing,
    verdicts.look_in,
    verdicts.fingerprint,
    verdicts.cohort
from {{ thetamart_stored('verdicts', after='thetamart__extract') }} as verdicts
