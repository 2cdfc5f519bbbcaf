"""The package's one exception, and its warnings."""

import warnings
from collections.abc import Iterable


class PuzzleError(ValueError):
    """A puzzle or request makes no sense. A puzzle with no solution is not an error."""

    __module__ = "gridwright"

    line: int | None
    """The line at fault, from 1, if the puzzle came as text."""
    key: str | None
    """The definition's key at fault, such as ``rules[2].over``."""

    def __init__(self, message: str, line: int | None = None, key: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.key = key


def warn(messages: Iterable[str] | None, depth: int) -> None:
    """Raises warnings at the user's line, which is `depth` calls above the caller."""
    for message in messages or ():
        warnings.warn(message, stacklevel=depth + 2)
