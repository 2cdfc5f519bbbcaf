"""Turns keyword arguments into the options of the command's flags, and refuses what it would."""

import difflib
import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native

Words: TypeAlias = Iterable[str] | os.PathLike[str]
Genre: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Moves: TypeAlias = Literal["orthogonal", "king", "straight"]


class Options(TypedDict, total=False):
    """The keyword arguments of every function that reads a puzzle. None is the same as leaving one out."""

    kind: str | None
    genre: Genre | list[Genre] | tuple[Genre, ...] | None
    field: str | None
    ignore_unread: bool | None
    symbols: str | Iterable[str | int] | None
    boxes: str | tuple[int, int] | None
    size: int | str | tuple[int, int] | None
    entries: bool | None
    layout: Literal["packed", "spaced", "delimited", "framed"] | None
    encoding: str | None
    words: Words | None
    list_format: str | None
    list_encoding: str | None
    moves: Moves | None
    min_length: int | None
    min_score: int | None
    fold_accents: bool | None
    case_sensitive: bool | None
    word_count: int | None
    timeout: float | None
    engine: Literal["auto", "general"] | None
    stats: bool | None


def settings(
    options: Options,
    own: dict[str, str | None] | None = None,
    *,
    limit: int | None = None,
    threads: int | None = None,
    shard: str | None = None,
) -> _native.Settings:
    """The settings for a call. `own` holds the flags that only its task has."""
    flags = dict(own or {})
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            nearest = difflib.get_close_matches(name, Options.__optional_keys__, 1)
            advice = f"; did you mean {nearest[0]!r}?" if nearest else ""
            raise TypeError(f"unexpected keyword argument {name!r}{advice}")
        if name in _FLAGS and value is not None:
            flags[name.replace("_", "-")] = _FLAGS[name](name, value)
    words = options.get("words")
    if isinstance(words, os.PathLike):
        flags["words"] = str(existing_file(words))
    elif words is not None:
        flags["word"] = _joined(word_list("words", words))
    flags.setdefault("list-encoding", flags.get("encoding"))
    return _native.Settings(
        {name: value for name, value in flags.items() if value is not None},
        genre_files(options.get("genre")),
        timeout=seconds(options.get("timeout")),
        limit=None if limit is None else whole("limit", limit),
        threads=None if threads is None else whole("threads", threads),
        shard=None if shard is None else text("shard", shard),
        general=_one_of("auto", "general")("engine", options.get("engine") or "auto") == "general",
        stats=switch("stats", options.get("stats")) is not None,
    )


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} is a str, not {type(value).__name__}")
    return value


def whole(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} is a whole number, not {type(value).__name__}")
    if not least <= int(value) < 2**64:
        raise ValueError(f"{name} is from {least} to 2**64 - 1, not {value}")
    return int(value)


def seconds(timeout: object) -> float | None:
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout is a number of seconds, not {type(timeout).__name__}")
    if not float(timeout) > 0:
        raise ValueError(f"timeout is a number of seconds above 0, not {timeout}")
    return float(timeout)


def switch(name: str, value: object) -> str | None:
    """The option for a flag that takes no value."""
    if value not in (True, False, None):
        raise TypeError(f"{name} is True or False, not {value!r}")
    return "true" if value else None


def dimensions(name: str, value: object) -> str:
    """A side, rows and columns as a pair, or either as the command takes it."""
    if isinstance(value, tuple | list) and len(value) == 2:
        return "x".join(str(whole(name, side)) for side in value)
    return value if isinstance(value, str) else str(whole(name, value))


def word_list(name: str, words: object) -> list[str]:
    # A str is iterable too, and would be a list of one-letter words.
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise TypeError(f"{name} is a list of words, or a file as a pathlib.Path, not {type(words).__name__}")
    return [text(f"each of the {name}", word).strip() for word in words]


def genre_files(genre: object) -> list[bytes]:
    """The contents of each genre: a path, a file's text, or a dict with or without the key `genre` round it."""
    if genre is None:
        return []
    if isinstance(genre, list | tuple):
        return [contents for each in genre for contents in genre_files(each)]
    if isinstance(genre, Mapping):
        return [json.dumps(genre if "genre" in genre else {"genre": genre}, default=dict).encode()]
    if isinstance(genre, str) and ("\n" in genre or "{" in genre):
        return [genre.encode()]
    if isinstance(genre, str | os.PathLike):
        return [Path(genre).read_bytes()]
    raise TypeError(f"genre is a path, a genre file's text or a dict, not {type(genre).__name__}")


def existing_file(path: os.PathLike[str]) -> Path:
    """The path, once Python has had the chance to raise its usual error for it."""
    file = Path(path)
    if not file.is_fifo():
        file.open("rb").close()
    return file


def _joined(words: list[str]) -> str:
    for word in words:
        if "," in word or "\n" in word:
            raise ValueError(f"{word!r} holds a comma or a line break; split it, or list it in a definition's words")
    return ",".join(words)


def _symbols(name: str, value: Any) -> str:
    return value if isinstance(value, str) else ",".join(map(str, value))


def _one_of(*choices: str) -> Callable[[str, object], str]:
    def choose(name: str, value: object) -> str:
        if value not in choices:
            raise ValueError(f"{name} is one of {', '.join(choices)}, not {value!r}")
        return str(value)

    return choose


_FLAGS: dict[str, Callable[[str, Any], str | None]] = {
    "kind": text,
    "field": text,
    "ignore_unread": switch,
    "symbols": _symbols,
    "boxes": dimensions,
    "size": dimensions,
    "entries": switch,
    "layout": _one_of("packed", "spaced", "delimited", "framed"),
    "encoding": text,
    "list_format": text,
    "list_encoding": text,
    "moves": _one_of("orthogonal", "king", "straight"),
    "min_length": lambda name, value: str(whole(name, value, least=0)),
    "min_score": lambda name, value: str(whole(name, value, least=0)),
    "fold_accents": switch,
    "case_sensitive": switch,
    "word_count": lambda name, value: str(whole(name, value, least=0)),
}
