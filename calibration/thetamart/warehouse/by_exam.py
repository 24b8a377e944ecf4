"""Fills the tables that hold rows for every exam, batch by batch, on several connections at once."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from threading import local

import psycopg

from thetamart.errors import Refusal
from thetamart.warehouse.ledger import BATCH_ROWS, Backlog, among
from thetamart.warehouse.session import Session, Target

# What the macros thetamart_pending and thetamart_slice write into a model.
PENDING = "true /* pending exams */"
SLICE = "true /* slice of people */"
_SLICE_ROWS = 4_000_000


class TableWriter:
    """Batches commit one by one. That is safe, because the ledger counts an exam only when all have."""

    def __init__(self, target: Target, threads: int) -> None:
        self._target = target
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads)
        self._own = local()
        self._sessions: list[Session] = []
        self._is_cancelled = False

    def replace_exams(self, table: str, query: str, backlog: Backlog, is_new: bool) -> None:
        if is_new:
            self._run(f"drop table if exists {table} cascade; create unlogged table {table} as ({query}) with no data")
        elif not backlog.n_current:
            self._run(f"truncate {table}")
        elif outdated := backlog.pending + backlog.vanished:
            self._run(f"delete from {table} where {among(outdated)}")
        inserts = []
        for batch, n_rows in zip(backlog.batches, backlog.batch_rows, strict=True):
            n = max(min(self._threads, n_rows // BATCH_ROWS), -(-n_rows // _SLICE_ROWS), 1) if SLICE in query else 1
            slices = [f"person_number % {n} = {number}" for number in range(n)] if n > 1 else ["true"]
            inserts += [
                f"insert into {table} ({query.replace(PENDING, among(batch)).replace(SLICE, s)})" for s in slices
            ]
        self._run(*inserts)
        if is_new or backlog.batches:
            self._run(f"create index on {table} (exam_key); " * is_new + f"analyze {table}")

    def cancel(self) -> None:
        self._is_cancelled = True
        for session in self._sessions:
            with suppress(psycopg.Error):
                if session.connection.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                    session.connection.cancel_safe()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        for session in self._sessions:
            session.connection.close()

    def _run(self, *statements: str) -> None:
        futures = [self._pool.submit(self._execute, statement) for statement in statements]
        wait(futures)
        for future in futures:
            future.result()

    def _execute(self, statement: str) -> None:
        if self._is_cancelled:
            raise Refusal("Cancelled.")
        if not hasattr(self._own, "session"):
            self._own.session = Session(self._target)
            self._own.session.commit_without_waiting()
            self._sessions.append(self._own.session)
        # An explicit transaction, so that the statement of a killed build never commits.
        with self._own.session.transaction():
            self._own.session.execute(statement)
