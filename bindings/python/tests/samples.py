"""Puzzles that the tests share, and the rules of sudoku stated plainly."""

import math
from pathlib import Path

ROOT = Path(__file__).parents[3]
PUZZLES = ROOT / "puzzles"

SMALL = "1.....2..3.....4"
SMALL_SOLVED = "1243342143122134"
NINE = "..13...6...5......6....257..6..18.3.5..6.7..2.7.54..8..539....7......1...8...39.."
NINE_SOLVED = "791354268825796314634182579469218735518637492372549681253961847946875123187423956"
EMPTY = "." * 81
CLASHING = "1" + NINE[1:]


def rows(line, blank=0, cell=int):
    side = math.isqrt(len(line))
    return [[blank if it == "." else cell(it) for it in line[at : at + side]] for at in range(0, len(line), side)]


def solves(grid, line):
    """Whether the grid keeps the line's givens, and has every digit once in each row, column and box."""
    side, box = len(grid), math.isqrt(len(grid))
    corners = [(top, left) for top in range(0, side, box) for left in range(0, side, box)]
    boxes = [[grid[top + down][left + across] for down in range(box) for across in range(box)] for top, left in corners]
    digits = [str(digit) for digit in range(1, side + 1)]
    cells = [cell for row in grid for cell in row]
    keeps = all(given in (".", "0", cell) for given, cell in zip(line, cells, strict=True))
    return keeps and all(sorted(house) == digits for house in [*grid, *zip(*grid, strict=True), *boxes])
