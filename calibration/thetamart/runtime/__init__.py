"""What runs inside dbt, and the child process that runs the Python nodes."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Imports and dbt make millions of objects that live on. Searching them takes a fifth of a small build."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or the interpreter searches them once more as it exits
