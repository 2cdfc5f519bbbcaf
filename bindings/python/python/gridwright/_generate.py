"""Making puzzles."""

import json
import numbers
import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, overload

from . import _native
from ._errors import warn
from ._inputs import Input, as_input
from ._options import Genre, dimensions, existing_file, settings, text, whole, word_list
from ._puzzle import Puzzle


@dataclass
class Order:
    """What the native module is asked to make. Options go by the names of the command's flags."""

    kind: str
    seed: int
    count: int
    title: str | None
    options: list[tuple[str, str]] = field(default_factory=list)
    files: list[tuple[str, str]] = field(default_factory=list)
    off: list[str] = field(default_factory=list)
    puzzles: list[tuple[str, Input]] = field(default_factory=list)


@overload
def generate(
    kind: str,
    *,
    count: None = None,
    seed: int | None = None,
    title: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    genre: Genre | None = None,
    **options: Any,
) -> Puzzle: ...
@overload
def generate(
    kind: str,
    *,
    count: int,
    seed: int | None = None,
    title: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    genre: Genre | None = None,
    **options: Any,
) -> list[Puzzle]: ...
def generate(
    kind: str,
    *,
    count: int | None = None,
    seed: int | None = None,
    title: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    genre: Genre | None = None,
    **options: Any,
) -> Puzzle | list[Puzzle]:
    """Makes a puzzle, or with ``count`` a list of them. A seed gives what it gives the command.

    ``options`` are the kind's flags, such as ``size`` and ``difficulty``; one that it does not have is an error.
    ``words`` may be a dict of each word's clue or score. ``timeout`` is for each puzzle, and raises TimeoutError.
    """
    order = Order(
        kind=text("kind", kind),
        seed=secrets.randbits(32) if seed is None else whole("seed", seed, least=0),
        count=1 if count is None else whole("count", count, least=0),
        title=None if title is None else text("title", title),
    )
    for name, value in options.items():
        if value is not None:
            _add(order, name, value)
    records, warnings = _native.generate(order, settings({"timeout": timeout, "genre": genre}, threads=threads))
    warn(warnings, depth=1)
    puzzles = [Puzzle(*record) for record in records]
    return puzzles[0] if count is None else puzzles


def _add(order: Order, name: str, value: object) -> None:
    flag = name.replace("_", "-")
    if name == "words" and isinstance(value, Mapping):
        noted = [
            {"word": text("each of the words", word), "clue": None if note is None else str(note)}
            for word, note in value.items()
        ]
        order.files.append((flag, json.dumps(noted)))
    elif name in ("words", "banned") and not isinstance(value, os.PathLike):
        words = [word for word in word_list(name, value) if word]
        if words:
            order.files.append((flag, json.dumps(words)))
        elif name == "words":
            raise ValueError("words is empty, so there is nothing to hide")
    elif value is False:
        order.off.append(flag)
    elif name == "rules":
        order.puzzles.append((flag, as_input(value, {})))
    elif name in ("shape", "picture") and not isinstance(value, os.PathLike):
        if not isinstance(value, str) or "\n" not in value:
            raise TypeError(f"{name} is a drawing with a line for each row, or a file as a pathlib.Path")
        order.files.append((flag, value))
    else:
        order.options.append((flag, _option(name, value)))


def _option(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(existing_file(value))
    if name == "size":
        return dimensions(name, value)
    if value is True:
        return "true"
    if isinstance(value, list | tuple):
        return ",".join(text(f"each of the {name}", item) for item in value)
    return str(value) if isinstance(value, numbers.Integral) else text(name, value)
