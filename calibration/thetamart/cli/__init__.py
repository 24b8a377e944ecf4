"""The thetamart command. Commands import what they need when they run, so that --help is instant."""

import sys

from thetamart.errors import Refusal


def main() -> None:
    from thetamart.cli.commands import app

    try:
        app()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)
