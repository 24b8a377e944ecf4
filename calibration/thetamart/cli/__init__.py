"""The thetamart command. Commands import what they need when they run, so that --help is instant."""

import io
import os
import sys

from thetamart.errors import Refusal


def main() -> None:
    # The matrices are small, and BLAS's threads would cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from thetamart.cli.commands import app

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names may be Persian, whatever the locale
    try:
        app()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        print(f"Cannot use {error.filename or 'a file'}: {error.strerror}.", file=sys.stderr)
        sys.exit(1)
