"""Many puzzles at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Unpack, final, overload

from . import _native
from ._inputs import Input, PuzzleLike, as_document, as_input, unwrapped
from ._notebook import side_by_side, to_html
from ._options import Options, settings, switch
from ._result import Result, Saved

_MOST_DRAWN = 6
_SIDE = 9
_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


@final
class Results(Sequence[Result]):
    """The results of `solve_many`, in the order of the puzzles. Each becomes a Python object only when it is read."""

    __module__ = "gridwright"
    __slots__ = ("_answers", "_indices")

    def __init__(self, _answers: _native.Answers | Saved, _indices: range, /) -> None:
        self._answers = _answers
        self._indices = _indices

    def to_lines(self) -> list[str]:
        """`Result.to_line` of each. This is the quickest way to read a large batch."""
        return self._answers.lines(self._indices.start, self._indices.step, len(self))

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> "Results": ...
    def __getitem__(self, index: int | slice) -> "Result | Results":
        if isinstance(index, slice):
            return Results(self._answers, self._indices[index])
        try:
            return Result(self._answers, self._indices[index])
        except IndexError:
            raise IndexError(f"there is no result {index} among {len(self)}") from None

    def __iter__(self) -> Iterator[Result]:
        return map(partial(Result, self._answers), self._indices)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Results | list) else NotImplemented

    def _summary(self) -> str:
        statuses = Counter(map(self._answers.status, self._indices))
        return ", ".join(f"{number} {status}" for status, number in statuses.most_common()) or "no puzzles"

    def _repr_html_(self) -> str:
        summary = self._summary() + (f". The first {_MOST_DRAWN}:" if len(self) > _MOST_DRAWN else "")
        return to_html([(summary, None)]) + side_by_side(result._repr_html_() for result in self[:_MOST_DRAWN])

    def __repr__(self) -> str:
        return f"<Results: {self._summary()}>"

    def __reduce__(self) -> tuple[type["Results"], tuple[Saved, range]]:
        return Results, (Saved(self._answers, self._indices), range(len(self)))


def solve_many(
    puzzles: Iterable[PuzzleLike] | PuzzleLike,
    *,
    first: bool = False,
    threads: int | None = None,
    **options: Unpack[Options],
) -> Results:
    """Solves many puzzles, on every core unless ``threads`` is given.

    ``puzzles`` is an iterable with one puzzle in each item, or one text or file that holds them all. A bad puzzle
    gets the status ``error`` and a ``.message``, and the rest are still solved. ``timeout`` is for each puzzle.
    """
    task = "first" if switch("first", first) else "solve"
    chosen = settings(options, threads=threads)
    document = as_document(puzzles)
    if document is not None:
        answers = _native.solve_within(task, document, chosen)
    elif isinstance(items := unwrapped(puzzles), Iterable):
        listed = items if type(items) is list else list(items)
        answers = _native.solve_each(task, listed, partial(_as_item, options), chosen)
    else:
        raise TypeError(f"puzzles are an iterable, text or a pathlib.Path, not {type(puzzles).__name__}")
    return Results(answers, range(len(answers)))


def _as_item(options: Options, puzzle: object) -> Input:
    is_plain = all(options.get(name) is None for name in ("kind", "words", "symbols", "size"))
    return (is_plain and _as_line(unwrapped(puzzle))) or as_input(puzzle, options)


def _as_line(rows: Any) -> str | None:
    """Nine rows of nine digits, or all 81 in a row, as the line that the batch path takes."""
    if not isinstance(rows, list | tuple):
        return None
    is_square = len(rows) == _SIDE and all(isinstance(row, list | tuple) and len(row) == _SIDE for row in rows)
    cells = [cell for row in rows for cell in row] if is_square else rows
    if len(cells) != _SIDE * _SIDE or set(map(type, cells)) != {int} or min(cells) < 0 or max(cells) > _SIDE:
        return None
    return bytes(cells).translate(_DIGITS).decode()
