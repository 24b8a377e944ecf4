"""The child process that runs Python nodes, each in one transaction.

In dbt's own process a step could not be interrupted, and would commit after Ctrl-C. The child exits the
moment that its input closes, so it does not outlive a dbt that was killed either.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from thetamart.errors import Refusal
from thetamart.runtime import collect_garbage_rarely
from thetamart.steps.imports import import_ahead, wait_for_imports
from thetamart.steps.step import BuildFacts, RecordedRefusal, StepSession
from thetamart.warehouse import ledger
from thetamart.warehouse.session import Target, plain_errors
from thetamart.workers import Workers

_ENVIRONMENT = {
    # One thread, so that results do not depend on the machine's number of cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise glibc hands each freed array back to the system, and the next one is faulted in page by page.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TOP_PAD_": str(32 << 20),
    "GX_ANALYTICS_ENABLED": "false",
    # After a kill it cleans up behind the worker processes, which is no news to the user.
    "PYTHONWARNINGS": "ignore::UserWarning:multiprocessing.resource_tracker",
}


@dataclass(frozen=True)
class Job:
    node: str
    code: str
    target: Target
    build: BuildFacts


class Worker:
    """dbt's end. Jobs, and the password in them, travel over a pipe."""

    _spare: ClassVar[list["Worker"]] = []

    @classmethod
    def start_early(cls, modules: Sequence[str]) -> None:
        """For the build that this process is about to run. The child imports these while dbt itself starts."""
        cls._spare.append(cls(modules))

    @classmethod
    def take(cls) -> "Worker":
        return cls._spare.pop() if cls._spare else cls()

    def __init__(self, modules: Sequence[str] = ()) -> None:
        self._one_at_a_time = threading.Lock()
        # The child is always killed, so it cannot remove its own temporary files.
        self._scratch = TemporaryDirectory(prefix="thetamart-", ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from thetamart.runtime.worker import serve; serve()", *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"TMPDIR": self._scratch.name},
        )

    def run(self, job: Job) -> str:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        with self._one_at_a_time:
            try:
                pickle.dump(job, requests)
                requests.flush()
                succeeded, message = pickle.load(replies)
            except (EOFError, OSError, ValueError):
                raise Refusal(
                    f"The Python process of {job.node} was stopped (exit status {self._process.wait()}). "
                    "If nobody cancelled it, check the machine's memory. Build again to finish."
                ) from None
        if not succeeded:
            raise Refusal(message)
        return str(message)

    def stop(self) -> None:
        self._process.kill()
        with self._one_at_a_time, suppress(OSError), self._process:
            self._scratch.cleanup()


def serve() -> None:
    """The child's end."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # keeps stray output out of the replies
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_receive, args=(jobs,), daemon=True).start()
    collect_garbage_rarely()
    # Extraction runs beside the other imports. At the default of 5 ms they would delay each of its statements.
    sys.setswitchinterval(0.0005)
    import_module("thetamart.steps.extract")
    import_ahead(*sys.argv[1:])
    while True:
        try:
            reply = True, _run(jobs.get())
        except Refusal as refusal:
            reply = False, str(refusal)
        except Exception:
            reply = False, traceback.format_exc()
        pickle.dump(reply, replies)
        replies.flush()


def _receive(jobs: "SimpleQueue[Job]") -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)


@cache
def _workers(n_processes: int | None, scheduler: str | None) -> Workers:
    """All steps share them, and they end with this process."""
    return Workers(n_processes, scheduler)


def _run(job: Job) -> str:
    if job.node != "thetamart__extract":
        wait_for_imports()
    namespace: dict[str, Any] = {}
    exec(compile(job.code, job.node, "exec"), namespace)
    workers = _workers(job.build.settings.workers, job.build.settings.scheduler)
    with plain_errors(), StepSession(job.target, job.build, workers) as session:
        with session.transaction():
            try:
                message = str(namespace["model"](namespace["dbtObj"](lambda relation: relation), session))
            except RecordedRefusal as refusal:
                failure = refusal
            else:
                ledger.complete(session, job.node)
                return message
        raise failure
