"""The functions that take one puzzle."""

from collections.abc import Iterator
from typing import Unpack

from . import _native
from ._errors import warn
from ._inputs import PuzzleLike, as_input
from ._options import Moves, Options, Words, settings, switch, whole
from ._result import Result


def solve(puzzle: PuzzleLike, *, first: bool = False, **options: Unpack[Options]) -> Result:
    """Solves, and proves whether the solution is the only one: the status is ``unique``, ``multiple`` or ``none``.

    ``first`` skips the proof. On a word board it finds the words. Then a success is ``solved``.
    """
    return _run("first" if switch("first", first) else "solve", puzzle, options, settings(options))


def check(puzzle: PuzzleLike, *, finished: bool = False, **options: Unpack[Options]) -> Result:
    """Says whether a partly filled grid breaks a rule as it stands: ``valid``, ``complete`` or ``invalid``.

    ``.clashes`` names each broken rule. It does not search, so ``valid`` does not mean solvable.
    With ``finished``, unmarked places are empty, white or undrawn, and the status is ``complete`` or ``invalid``.
    So it is for a definition with an ``answer``, which may be a solved result's ``.answer`` or ``.grid``.
    """
    # A full grid after a puzzle is an attempt, not a printed answer to be skipped.
    own = {"keep-solutions": "true", "finished": switch("finished", finished)}
    return _run("check", puzzle, options, settings(options, own))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    threads: int | None = None,
    shard: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Counts the solutions into ``.count``, which is exact if the status is ``counted``.

    It stops at ``limit``, and uses every core unless ``threads`` is given. ``shard="2/8"`` counts one share of eight.
    """
    return _run("count", puzzle, options, settings(options, limit=limit, threads=threads, shard=shard))


def candidates(puzzle: PuzzleLike, *, counts: int | None = None, **options: Unpack[Options]) -> Result:
    """Lists in ``.grid`` the values that each cell takes in some solution.

    With ``counts``, ``.counts`` says in how many, up to that number.
    """
    own = {"counts": None if counts is None else str(whole("counts", counts))}
    return _run("candidates", puzzle, options, settings(options, own))


def hint(puzzle: PuzzleLike, *, until_filled: bool = False, nudge: bool = False, **options: Unpack[Options]) -> Result:
    """Gives the easiest next step, in ``.steps``.

    ``until_filled`` goes on until a cell is filled. ``nudge`` only says where to look, in ``.nudge``.
    """
    if until_filled and nudge:
        raise ValueError("until_filled cannot be used with nudge")
    own = {"until-filled": switch("until_filled", until_filled), "nudge": switch("nudge", nudge)}
    return _run("hint", puzzle, options, settings(options, own))


def explain(puzzle: PuzzleLike, **options: Unpack[Options]) -> Result:
    """Gives every step to the solution, in ``.steps``."""
    return _run("explain", puzzle, options, settings(options))


def rate(puzzle: PuzzleLike, **options: Unpack[Options]) -> Result:
    """Gives the ``.rating`` and ``.technique`` of the hardest step, the ``.difficulty`` and the ``.work``."""
    return _run("rate", puzzle, options, settings(options))


def solutions(puzzle: PuzzleLike, *, limit: int | None = None, **options: Unpack[Options]) -> Iterator[Result]:
    """Yields each solution as it is asked for, up to ``limit``. A puzzle with none yields nothing.

    ``timeout`` runs from this call, and raises TimeoutError so that a short list is not taken for a whole one.
    """
    return _listed(_native.Listing(as_input(puzzle, options), settings(options, limit=limit)))


def find_words(
    board: PuzzleLike,
    words: Words,
    *,
    moves: Moves | None = None,
    min_length: int | None = None,
    fold_accents: bool = False,
    timeout: float | None = None,
) -> list[str]:
    """The words that are on the board, sorted, each once and as the list spells it.

    A word runs by side steps unless ``moves`` is ``king`` or ``straight``, and uses no cell twice. Case is ignored.
    ``solve(board, words=words)`` gives the paths too. Running out of time raises TimeoutError.
    """
    if words is None:
        raise TypeError("words is a list of words, or a file as a pathlib.Path, not None")
    options = Options(words=words, moves=moves, min_length=min_length, fold_accents=fold_accents, timeout=timeout)
    result = _run("solve", board, options, settings(options))
    if result.status == "timeout":
        raise TimeoutError("out of time before every word was found")
    if result.found is None:
        raise ValueError(f"this {result.kind} puzzle gives no words; use solve")
    return sorted(found["word"] for found in result.found)


def _run(task: str, puzzle: PuzzleLike, options: Options, chosen: _native.Settings) -> Result:
    result = Result(_native.run(task, as_input(puzzle, options), chosen))
    warn(result.warnings, depth=2)
    return result


def _listed(listing: _native.Listing) -> Iterator[Result]:
    for index, answers in enumerate(iter(listing.advance, None)):
        result = Result(answers)
        if index == 0:
            warn(result.warnings, depth=1)
        if result.status == "timeout":
            raise TimeoutError(f"out of time after {index} solutions")
        if result.status != "none":
            yield result
