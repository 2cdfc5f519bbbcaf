"""A generated puzzle."""

import json
from typing import Any, final

from . import _native
from ._fields import Field, Record
from ._notebook import Part, to_html


@final
class Puzzle(Record):
    """A puzzle from `generate`, which any function here takes as it is.

    Its attributes are the command's JSON fields, and one that does not apply is None. ``print`` shows it unsolved,
    and a notebook draws it.
    """

    __module__ = "gridwright"
    __slots__ = ("_line", "_record")

    kind = Field[str]()
    seed = Field[int]()
    """The seed of the call that made it."""
    number = Field[int]()
    """Its place among that call's puzzles, from 1."""
    definition = Field[dict[str, Any]]()
    """The whole puzzle. Saved as JSON, it is a file that the command reads."""
    grid = Field[list[list[str]] | None]()
    """A sudoku's givens, or a word search's letters."""
    solution = Field[list[list[str]] | None]()
    answer = Field[dict[str, Any] | None]()
    """A pencil puzzle's layers, solved."""
    found = Field[list[dict[str, Any]] | None]()
    """Each hidden word, with its path."""
    rating = Field[float | None]()
    technique = Field[str | None]()
    difficulty = Field[str | None]()

    def __init__(self, _record: str, _line: str, /) -> None:
        self._parsed = None
        self._record = _record
        self._line = _line

    def to_line(self) -> str:
        """What the command writes with ``--format line``."""
        return self._line

    def to_svg(self) -> str:
        """The picture of the puzzle, unsolved."""
        return self._picture()[1] or ""

    def _json(self) -> str:
        return self._record

    def _picture(self) -> Part:
        return _native.draw(json.dumps(self.definition), _native.Settings({}))

    def _repr_html_(self) -> str:
        return to_html([self._picture()])

    def __str__(self) -> str:
        return self._picture()[0].rstrip("\n")

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind}: seed {self.seed}, number {self.number}>"

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[str, str]]:
        return Puzzle, (self._record, self._line)
