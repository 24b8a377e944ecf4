"""Runs independent tasks on the machine's cores or on a Dask cluster, with the same results in the same order."""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import chain, islice
from multiprocessing import forkserver
from typing import Any, Self, TypeVar

from threadpoolctl import ThreadpoolController

from thetamart import __version__
from thetamart.errors import Refusal

Task = TypeVar("Task")
Result = TypeVar("Result")

# Starting processes takes about this long, so shorter work is done in place.
_SECONDS_IN_PLACE = 0.4
_CONNECT_SECONDS = 15
_PRELOADED = ["thetamart.steps.review"]


class Workers:
    def __init__(self, n_processes: int | None = None, scheduler: str | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._n, self._scheduler = n_processes or cores, scheduler
        forkserver.set_forkserver_preload(_PRELOADED)
        self._stack, self._seconds = ExitStack(), 0.0
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Takes tasks only as workers come free, so that they are never all in memory."""
        running: deque[Future[Result]] = deque()
        try:
            tasks = iter(tasks)
            first = list(islice(tasks, 2))
            for task in chain(first, tasks):
                if not self._scheduler and (1 in (self._n, len(first)) or self._seconds < _SECONDS_IN_PLACE):
                    start = time.perf_counter()
                    result = _run(function, task, __version__)
                    self._seconds += time.perf_counter() - start
                    if self._n > 1 and self._seconds > _SECONDS_IN_PLACE / 4:
                        forkserver.ensure_running()  # its imports go on beside the next tasks
                    yield result
                    continue
                self._executor = self._executor or (self._cluster() if self._scheduler else self._processes())
                running.append(self._executor.submit(_run, function, task, __version__))
                if len(running) > 2 * self._n:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor:
            raise Refusal(
                "A worker process was stopped. If nobody cancelled it, check the machine's memory, or lower the "
                "setting workers. Run it again to finish."
            ) from None

    def _processes(self) -> Executor:
        context = multiprocessing.get_context("forkserver")
        pool = ProcessPoolExecutor(self._n, context, initializer=_end_with_parent)
        self._stack.callback(pool.shutdown, cancel_futures=True)
        return pool

    def _cluster(self) -> Executor:
        """Dask runs the tasks of a lost worker again on another."""
        try:
            from distributed import Client
        except ImportError:
            raise Refusal(
                "A scheduler is set, and Dask is not installed. Install thetamart's extra named dask."
            ) from None
        try:
            client: Any = self._stack.enter_context(
                Client(self._scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError, TimeoutError):
            raise Refusal(
                f"No Dask scheduler with a worker answers at {self._scheduler}. Start it, or unset scheduler."
            ) from None
        self._n = max(1, sum(client.nthreads().values()))
        executor: Executor = client.get_executor(pure=False)
        return executor


@cache
def _one_thread() -> None:
    """A matrix product's last digit depends on the number of threads that share it."""
    ThreadpoolController().limit(limits=1)


def _run(function: Callable[[Task], Result], task: Task, version: str) -> Result:
    if version != __version__:
        raise Refusal(f"A worker has thetamart {__version__}, and this is {version}. Install one version on all.")
    _one_thread()
    return function(task)


def _end_with_parent() -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
