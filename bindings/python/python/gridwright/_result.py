"""What a task found."""

from collections.abc import Iterable
from typing import Any, final

from . import _native
from ._fields import Field, Record
from ._notebook import Part, to_html


class Saved:
    """A copy of some of the native answers, which unlike them can be pickled."""

    def __init__(self, answers: "_native.Answers | Saved", indices: Iterable[int]) -> None:
        self._rows: list[tuple[str, str, str, list[Part]]] = [
            (answers.status(index), answers.line(index), answers.json(index), answers.parts(index)) for index in indices
        ]

    def status(self, index: int) -> str:
        return self._rows[index][0]

    def line(self, index: int) -> str:
        return self._rows[index][1]

    def lines(self, start: int, step: int, count: int) -> list[str]:
        return [self.line(start + taken * step) for taken in range(count)]

    def grid(self, index: int) -> None:
        """The copy has a grid only within its JSON."""

    def json(self, index: int) -> str:
        return self._rows[index][2]

    def parts(self, index: int) -> list[Part]:
        return self._rows[index][3]


@final
class Result(Record):
    """What a task found. Its attributes are the command's JSON fields, and one that does not apply is None.

    ``print`` shows it as the command does, and a notebook draws it.
    """

    __module__ = "gridwright"
    __slots__ = ("_answers", "_grid", "_index")

    source = Field[str]()
    """The file that the puzzle is in, or ``<argument>``."""
    line = Field[int | None]()
    """The line where the puzzle starts, from 1. `to_line` gives the answer on one line."""
    kind = Field[str | None]()
    id = Field[str | None]()
    answer = Field[dict[str, Any] | None]()
    """A solved pencil puzzle's layers."""
    differing = Field[list[str] | None]()
    """With the status ``multiple``, the cells where two solutions differ."""
    count = Field[int | None]()
    clashes = Field[list[dict[str, Any]] | None]()
    others = Field[dict[str, Any] | None]()
    counts = Field[dict[str, Any] | None]()
    unsettled = Field[dict[str, Any] | None]()
    extra = Field[dict[str, Any] | None]()
    regions = Field[list[list[int]] | None]()
    found = Field[list[dict[str, Any]] | None]()
    """Each word on the board, with its path."""
    score = Field[int | None]()
    missing = Field[list[str] | None]()
    other_moves = Field[dict[str, list[str]] | None]()
    """For other moves, the missing words that they would find."""
    leftover = Field[str | None]()
    options = Field[list[Any] | None]()
    pieces = Field[list[dict[str, Any]] | None]()
    steps = Field[list[dict[str, Any]] | None]()
    nudge = Field[dict[str, Any] | None]()
    mistakes = Field[list[str] | None]()
    rating = Field[float | None]()
    technique = Field[str | None]()
    difficulty = Field[str | None]()
    work = Field[dict[str, int] | None]()
    """How many steps there are of each difficulty."""
    message = Field[str | None]()
    warnings = Field[list[str] | None]()
    """What may make the answer misleading."""
    stats = Field[dict[str, Any] | None]()

    def __init__(self, _answers: _native.Answers | Saved, _index: int = 0, /) -> None:
        self._parsed = None
        self._answers = _answers
        self._index = _index
        self._grid: list[list[Any]] | None = None

    @property
    def status(self) -> str:
        """The verdict, such as ``unique``, ``multiple``, ``none`` or ``timeout``."""
        return self._answers.status(self._index)

    @property
    def grid(self) -> list[list[Any]] | None:
        """Rows, with a string for each cell; from `candidates`, a list of strings."""
        if self._grid is None:
            self._grid = self._answers.grid(self._index) or self._fields().get("grid")
        return self._grid

    def to_line(self) -> str:
        """What the command writes with ``--format line``: the solution or the count, and otherwise the status."""
        return self._answers.line(self._index)

    def to_svg(self) -> str | None:
        """The first picture, if there is one."""
        return next((svg for _, svg in self._parts() if svg is not None), None)

    def _json(self) -> str:
        return self._answers.json(self._index)

    def _parts(self) -> list[Part]:
        return self._answers.parts(self._index)

    def _repr_html_(self) -> str:
        return to_html(self._parts() + [(f"warning: {warning}", None) for warning in self.warnings or ()])

    def __str__(self) -> str:
        return "".join(text for text, _ in self._parts()).rstrip("\n")

    def __repr__(self) -> str:
        detail = self.message if self.status == "error" else self.to_line()
        shown = "" if detail in (None, "", self.status) else f": {detail}"
        return f"<Result {self.status}{shown if len(shown) <= 120 else shown[:117] + '...'}>"

    def __reduce__(self) -> tuple[type["Result"], tuple[Saved]]:
        return Result, (Saved(self._answers, [self._index]),)
