"""Solves, checks, explains and makes grid puzzles: sudoku, word search, pencil puzzles, and your own.

>>> import gridwright
>>> gridwright.solve("1.....2..3.....4").grid[0]
['1', '2', '4', '3']

A puzzle is any text that the gridwright command reads, a pathlib.Path, a nested list, or a definition as a dict.
Keyword arguments are the command's flags, with underscores for hyphens.
"""

from . import _native
from ._batch import Results, solve_many
from ._errors import PuzzleError
from ._generate import generate
from ._puzzle import Puzzle
from ._result import Result
from ._tasks import candidates, check, count, explain, find_words, hint, rate, solutions, solve

__all__ = [
    "Puzzle",
    "PuzzleError",
    "Result",
    "Results",
    "candidates",
    "check",
    "count",
    "explain",
    "find_words",
    "generate",
    "hint",
    "rate",
    "solutions",
    "solve",
    "solve_many",
]
__version__: str = _native.VERSION
