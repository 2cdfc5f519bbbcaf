"""Turns the values that people pass as a puzzle into something that the library reads."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._errors import PuzzleError
from ._options import Options, existing_file
from ._puzzle import Puzzle

_WORD_KINDS = ("word-search", "boggle", "word-cover")
_DEEPEST = 64
_SMALLEST_SIDE = 4


class Array(Protocol):
    """A NumPy array, or anything like it."""

    def tolist(self) -> Any: ...


class Readable(Protocol):
    """An open file."""

    def read(self) -> str | bytes: ...


class Keys(NamedTuple):
    """A dict as JSON. An error in it names a key and no line."""

    json: str


PuzzleLike: TypeAlias = str | bytes | os.PathLike[str] | Readable | Mapping[str, Any] | Sequence[Any] | Array | Puzzle
Input: TypeAlias = str | bytes | Path | Keys


def as_document(value: object) -> Input | None:
    """Text, a file or a definition; or None for any other value."""
    if isinstance(value, str):
        # A lone surrogate fails here, with Python's own message.
        value.encode()
        return value
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if isinstance(value, os.PathLike):
        return existing_file(value)
    if isinstance(value, Puzzle):
        value = value.definition
    if isinstance(value, Mapping):
        return Keys(json.dumps(_plain(value), ensure_ascii=False))
    read = getattr(value, "read", None)
    return as_document(read()) if callable(read) else None


def as_input(puzzle: object, options: Options) -> Input:
    """One puzzle, in whatever form it came."""
    document = as_document(puzzle)
    if document is not None:
        return document
    rows = _plain(puzzle) if _is_list(puzzle) else None
    if not isinstance(rows, list):
        raise TypeError(f"a puzzle is text, a pathlib.Path, a nested list or a dict, not {type(puzzle).__name__}")
    if not rows:
        raise PuzzleError("no puzzle found: the list is empty")
    kind = options.get("kind") or ("sudoku" if options.get("words") is None else "word-search")
    if kind in _WORD_KINDS:
        # As a definition, no row can be taken for a title.
        tiles = [["." if tile is None else tile for tile in row] if isinstance(row, list) else row for row in rows]
        return Keys(json.dumps({"kind": kind, "grid": tiles}, ensure_ascii=False))
    if kind != "sudoku":
        raise PuzzleError(f"a nested list is a sudoku or a word board; give a {kind} puzzle as text or as a dict")
    _check_sudoku(rows, options)
    # With a row on each line, an error's line is its row.
    between = ",\n" if isinstance(rows[0], list) or (isinstance(rows[0], str) and len(rows[0]) > 2) else ","
    return f"[{between.join(json.dumps(row, ensure_ascii=False) for row in rows)}]"


def _check_sudoku(rows: list[Any], options: Options) -> None:
    """Refuses a list that would be read by a guess, or refused in words that are meant for text."""
    cells = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
    if any(isinstance(cell, bool) for cell in cells):
        raise TypeError("a sudoku's cells are numbers, strings or None, not bool")
    if 0 in cells and None in cells and options.get("symbols") is None:
        raise PuzzleError("the list has both 0 and None; use one for a blank, or give symbols= if 0 is a value")
    is_table = isinstance(rows[0], list) and not any(isinstance(cell, list) for cell in cells)
    if is_table and len(rows) < _SMALLEST_SIDE and len(cells) < _SMALLEST_SIDE**2:
        raise PuzzleError(f"{len(cells)} cells are too few for a sudoku; if this is a word board, give words=")


def _is_list(value: object) -> bool:
    """Whether it is a list, a tuple, an array or a table."""
    return isinstance(value, Sequence) or hasattr(value, "tolist") or hasattr(value, "to_numpy")


def unwrapped(value: Any) -> Any:
    """An array, a table or one of their numbers as Python's own values. Any other value stays as it is."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    return value.tolist() if hasattr(value, "tolist") else value


def _plain(value: Any, depth: int = 0) -> Any:
    """A value in JSON's types. Tables hold whole numbers as floats, with NaN for a blank."""
    if value is None or isinstance(value, str | int):
        return value
    if depth > _DEEPEST:
        raise PuzzleError(f"the puzzle is nested more than {_DEEPEST} levels deep")
    if isinstance(value, Mapping):
        return {unwrapped(key): _plain(item, depth + 1) for key, item in value.items()}
    value = unwrapped(value)
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else value
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return [_plain(item, depth + 1) for item in value]
    raise TypeError(f"a puzzle holds numbers, strings, None, lists and dicts, not {type(value).__name__}")
