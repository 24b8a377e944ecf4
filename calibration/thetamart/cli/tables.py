"""Tables for the terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Table


def plain_table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    """Columns of words, and then columns of numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for heading in words:
        table.add_column(heading, overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
