"""Which node holds which version of which exam, and which nodes have completed in the current run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from thetamart.warehouse.session import Session

# Exams are prepared in batches of about this many raw rows, so that hash tables stay in memory.
BATCH_ROWS = 600_000


@dataclass(frozen=True)
class Backlog:
    """What a node must do to be current."""

    batches: list[list[int]]
    batch_rows: list[int]
    vanished: list[int]
    n_current: int

    @property
    def pending(self) -> list[int]:
        return [exam_key for batch in self.batches for exam_key in batch]


def among(exam_keys: Iterable[int], column: str = "exam_key") -> str:
    return f"{column} = any('{{{','.join(map(str, exam_keys))}}}'::integer[])"


def backlog(session: Session, node: str, salt: str = "", of_cohorts: bool | None = None) -> Backlog:
    """A node is current for an exam if its stamp is the exam's fingerprint, followed by the salt.

    A SQL model works either on cohorts of marks or on exams. The gate works on both.
    """
    exams = session.rows(
        """select exam_key, raw_rows, fingerprint || $2 = stamp as is_current
           from (select * from extracted_fingerprints where coalesce((cohort is not null) = $3, true)) as extracted
           full join (select * from ledger where node = $1) as stamps using (exam_key)
           order by exam_key""",
        node,
        salt,
        of_cohorts,
    )
    batches: list[list[int]] = []
    sizes: list[int] = []
    for exam in exams:
        if exam.is_current or exam.raw_rows is None:
            continue
        if not batches or sizes[-1] + exam.raw_rows > BATCH_ROWS:
            batches.append([])
            sizes.append(0)
        batches[-1].append(exam.exam_key)
        sizes[-1] += exam.raw_rows
    vanished = [exam.exam_key for exam in exams if exam.raw_rows is None]
    return Backlog(batches, sizes, vanished, sum(bool(exam.is_current) for exam in exams))


def forget(session: Session, node: str) -> None:
    session.execute("update ledger set stamp = null where node = $1", node)


def unstamp(session: Session, node: str, exam_keys: Sequence[int]) -> None:
    """Marks exams as in progress: if the node dies now, it deletes and redoes them next time."""
    session.execute(
        """insert into ledger select $1, unnest($2::integer[]), null
           on conflict (node, exam_key) do update set stamp = null""",
        node,
        exam_keys,
    )


def stamp(session: Session, node: str, exam_keys: Sequence[int], salt: str = "") -> None:
    """Marks exams as done, and drops the entries of exams that have vanished."""
    session.execute(
        """with vanished as (
               delete from ledger
               where node = $1 and exam_key not in (select exam_key from extracted_fingerprints)
           )
           insert into ledger
           select $1, exam_key, fingerprint || $3 from extracted_fingerprints where exam_key = any($2::integer[])
           on conflict (node, exam_key) do update set stamp = excluded.stamp""",
        node,
        exam_keys,
        salt,
    )


def complete(session: Session, node: str) -> None:
    session.execute(
        """insert into completed_nodes select $1, run_id from runs order by run_id desc limit 1
           on conflict (node) do update set run_id = excluded.run_id""",
        node,
    )


def reopen(session: Session, node: str) -> None:
    session.execute("delete from completed_nodes where node = $1", node)


def incomplete(session: Session, nodes: Iterable[str]) -> list[str]:
    done = session.column("select node from completed_nodes where run_id = (select max(run_id) from runs)")
    return sorted(set(nodes) - set(done))
