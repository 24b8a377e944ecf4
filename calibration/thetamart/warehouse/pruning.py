"""Deletes old runs on request, and then the results that no run points at."""

from thetamart.warehouse.session import Session
from thetamart.warehouse.store import changing_history, tables_with

_OF_RUNS = ("run_exams", "run_links", "run_gradings", "run_cohorts", "run_samplings", "run_quarantines", "checked_runs")
# In order: a table, the columns by which it and its details are known, and the values that are still in use.
_IN_USE = (
    ("calibrations", "fingerprint, calibration_key", "select fingerprint, calibration_key from run_exam_keys"),
    ("samples", "pool_fit_id, seed, sample_size", "select pool_fit_id, seed, sample_size from run_samplings"),
    (
        "reviews",
        "review_number",
        "select review_number from reviews join run_exam_keys using (fingerprint, review_key)",
    ),
    ("gradings", "grading_key", "select grading_key from run_gradings"),
    ("links", "link_number", "select link_number from run_links union select link_number from bank_entries"),
    ("rankings", "ranking_key", "select ranking_key from run_cohorts"),
    ("scalings", "scaling_key", "select scaling_key from rankings"),
    ("scorings", "scoring_key", "select scoring_key from calibrations"),
    (
        "fits",
        "fit_id",
        """select unnest(array[fit_id, pool_fit_id]) from calibrations union select fit_id from links
           union select unnest(array[fit_id, pool_fit_id]) from samples union select pool_fit_id from run_samplings""",
    ),
    ("exam_versions", "fingerprint", "select fingerprint from run_exams union select fingerprint from run_cohorts"),
    (
        "pseudonyms",
        "person_key",
        "select person_key from scoring_persons union select person_key from ranking_students",
    ),
)


def prunable_runs(session: Session, keep: int) -> list[int]:
    """All but the `keep` last published, any run since the oldest of those, and any that a freeze rests on."""
    return session.column(
        """with latest as (
               select run_id from publications where run_id in (select run_id from checked_runs)
               group by run_id order by max(publication_id) desc limit $1
           ),
           kept as (
               select run_id from latest union select run_id from runs where run_id > (select min(run_id) from latest)
               and run_id not in (select run_id from publications)
               union select max(run_id) from runs union select run_id from freezes_in_force
           )
           select run_id from runs where run_id not in (select run_id from kept) and exists (select from latest)
             and run_id not in (
                 select freezes.run_id from freezes where freeze_id in (
                     select freeze_id from run_exams join kept using (run_id)
                     union select freeze_id from run_cohorts join kept using (run_id)
                 )
             )
             and run_id in (select run_id from run_exams union select run_id from run_cohorts)
           order by 1""",
        keep,
    )


def prune(session: Session, run_ids: list[int], by: str) -> int:
    """Returns the number of rows deleted. Each run's settings and publications stay, as a record."""
    n_rows, schema = 0, session.target.store_schema
    with changing_history(session):
        for table in _OF_RUNS:
            n_rows += session.execute(f"delete from {table} where run_id = any($1::bigint[])", run_ids).rowcount
        for table, key, in_use in _IN_USE:
            session.execute(f"create temporary table unused as select {key} from {table} except ({in_use})")
            details = (
                []
                if "," in key
                else [name for name in tables_with(session, schema, key) if not name.endswith(f'."{table}"')]
            )
            for each in [*details, table]:
                n_rows += session.execute(f"delete from {each} where ({key}) in (table unused)").rowcount
            session.execute("drop table unused")
    session.insert("removals", kind="pruning", created_by=by, detail=f"Runs {', '.join(map(str, run_ids))}.")
    return n_rows
