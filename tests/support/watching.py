"""Faults while someone reads the views, on the small demo. The tests and the soak script share these."""

import threading
from contextlib import contextmanager, suppress
from subprocess import TimeoutExpired

import psycopg

from support.warehouse import wait_until

# In one snapshot: the runs that the views show, and whether they are all of one and complete.
_WHOLE = """select run_id, array[run_id] = (
                select array_agg(distinct run_id) from (
                    select run_id from item_parameters union all select run_id from person_scores
                    union all select run_id from links union all select run_id from join_audit
                ) as shown
            ) and (select count(*) from item_parameters) = 108 and (select count(*) from item_statistics) = 108
              and (select count(*) from person_scores) = (select sum(n_persons) from fits)
              and (select count(*) from links where is_applied) = 9
            from runs"""
LEFT_BEHIND = """select (select count(*) from pg_locks where locktype = 'advisory') + count(*) from pg_stat_activity
                 where datname = current_database() and application_name in ('dbt', 'thetamart')"""
HISTORY = ("fits_history", "item_parameters_history", "person_scores_history")


@contextmanager
def watched(warehouse):
    """Reads the views throughout, and requires every read to show one whole run and history to lose nothing."""
    before, reads, is_over = warehouse.published(HISTORY), [], threading.Event()

    def read():
        while not is_over.wait(0.2):
            with suppress(psycopg.OperationalError), warehouse.connect() as connection:
                reads.append(None)  # stays if the query fails for any reason but a lost server
                try:
                    reads[-1] = connection.execute(_WHOLE).fetchone()
                except psycopg.OperationalError:
                    reads.pop()

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield
    finally:
        is_over.set()
        reader.join()
    assert reads
    assert all(row and row[1] for row in reads), reads
    after = warehouse.published(HISTORY)
    assert all(set(before[view]) <= set(after[view]) for view in HISTORY)


def change_a_sitting(warehouse, number):
    """Switches off one more student of the first exam."""
    warehouse.execute("update raw.requests set is_active = false where request_id = %s", 5000020 + number)


def interrupt_build(warehouse, signal, seconds):
    """Returns whether the build was still running. Its output ends only when all its processes have."""
    build = warehouse.start_dbt("build")
    try:
        build.communicate(timeout=seconds)
    except TimeoutExpired:
        build.send_signal(signal)
        build.communicate(timeout=60)
        wait_until(lambda: warehouse.value(LEFT_BEHIND) == 0, 20)
        return True
    return False


def is_current(warehouse):
    """Whether the published run accounts for the inputs as they are now."""
    inactive = """select count(*) from raw.responses join raw.requests using (request_id) join raw.exams using (exam_id)
                  where not is_active and not is_superseded"""
    return warehouse.value("select sum(inactive_request_rows) from join_audit") == warehouse.value(inactive)
