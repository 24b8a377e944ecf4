"""The failures that users can act on. They are shown without a traceback."""

from collections.abc import Iterable


class Refusal(ValueError):
    """Says what is wrong, where, and what to do. Never holds a student id or a secret."""


class NotEstimable(Refusal):
    """The data cannot support an estimate. `reason` is a short code, the message explains it."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


def some_of(values: Iterable[object], most: int = 8) -> str:
    """A list short enough for a message: 'a, b and 12 more'."""
    names = [str(value) for value in values]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def require_known(setting: str, kind: str, named: Iterable[str], known: Iterable[str]) -> None:
    """A setting that names something misspelt would otherwise do nothing, unseen."""
    choices = set(known)
    if unknown := set(named) - choices:
        raise Refusal(
            f"The setting {setting} names {some_of(sorted(unknown))}, which is no {kind}. "
            f"There are {some_of(sorted(choices)) or 'none'}."
        )
