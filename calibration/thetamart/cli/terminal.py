"""Tables and signs of progress for the terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table


def plain_table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    """Columns of words, and then columns of numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for heading in words:
        table.add_column(heading, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


@contextmanager
def working(description: str, total: int | None = None, is_shown: bool = True) -> Iterator[Callable[..., None]]:
    """A bar that pulses until it has a total, and leaves no trace. Gives rich's `update` for its one task."""
    columns = BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    progress = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    with progress if is_shown and sys.stderr.isatty() else nullcontext():
        yield partial(progress.update, progress.add_task(description, total=total))
