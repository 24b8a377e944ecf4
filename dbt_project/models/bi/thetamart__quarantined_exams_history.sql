-- One row per published run and exam that it did not read.
select
    quarantines.run_id,
    quarantines.exam_id,
    quarantines.reason,
    quarantines.raw_rows,
    quarantines.results_run_id
from {{ thetamart_stored('run_quarantines') }} as quarantines
where quarantines.run_id in (select publications.run_id from {{ thetamart_stored('publications') }} as publications)
