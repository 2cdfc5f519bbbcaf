#!/usr/bin/env python3
"""Measures how often `estimate` is right, on puzzles whose counts are known and are too dear to count.

    benches/coverage.py GRIDWRIGHT [SEEDS [SAMPLES]]

It prints a Markdown table. A SAMPLES of 0 leaves the number of samples to the command.
"""

import json
import subprocess
import sys
from math import comb, factorial
from typing import Any

Keys = dict[str, Any]


def grid(side: int, symbols: str, *rules: Keys) -> Keys:
    return {"kind": "grid", "size": [side, side], "symbols": symbols, "rules": list(rules)}


def ones(over: str | list[str], comparison: str, total: int) -> Keys:
    return {"type": "count", "over": over, "symbol": 1, "is": comparison, "total": total}


def queens(side: int) -> Keys:
    return grid(side, "0-1", ones(["rows", "columns"], "=", 1), ones("diagonals", "<=", 1))


def blank(side: int) -> str:
    return ("." * side + "\n") * side


def hard_squares(side: int) -> int:
    """The ways to mark cells so that no two share a side, counted row by row."""
    rows = [row for row in range(1 << side) if not row & row << 1]
    ways = dict.fromkeys(rows, 1)
    for _ in range(side - 1):
        ways = {row: sum(count for above, count in ways.items() if not above & row) for row in rows}
    return sum(ways.values())


# The counts that are not worked out here are terms of the OEIS sequences that are named.
PUZZLES: dict[str, tuple[Keys, int]] = {
    "Empty 9x9 sudoku": ({"kind": "sudoku", "size": 9}, 6_670_903_752_021_072_936_960),  # A107739
    "Latin squares of 7": ({"kind": "futoshiki", "size": 7}, factorial(7) * factorial(6) * 16_942_080),  # A000315
    "16 queens": (queens(16), 14_772_512),  # A000170
    "Two marks in each line of 8x8": (grid(8, "0-1", ones(["rows", "columns"], "=", 2)), 187_530_840),  # A001499
    "Marks that share no side, 7x7": (grid(7, "0-1", ones("pairs orthogonal", "<=", 1)), hard_squares(7)),
    "Blank 8x8 Simple Loop": ({"kind": "simple-loop", "grid": blank(8)}, 4_638_576),  # A003763
    "Blank 6x6 Slitherlink": ({"kind": "slitherlink", "grid": blank(6)}, 487_150_371),  # A140517
    "At most 6 marks in 100 cells": (grid(10, "0-1", ones("all", "<=", 6)), sum(comb(100, k) for k in range(7))),
}


def estimate(program: str, keys: Keys, seed: int, samples: int) -> Keys:
    command = [program, "estimate", "--format", "json", "--seed", str(seed)]
    if samples:
        command += ["--samples", str(samples)]
    done = subprocess.run(command, input=json.dumps(keys), capture_output=True, text=True, check=True)
    record: Keys = json.loads(done.stdout)
    return record


def tally(verdicts: list[bool]) -> str:
    return f"{sum(verdicts)} of {len(verdicts)}" if verdicts else ""


def main(program: str, seeds: int = 50, samples: int = 5000) -> None:
    print("| Puzzle | Solutions | Intervals that held | Bounds that held |\n| --- | --- | --- | --- |")
    all_intervals: list[bool] = []
    all_bounds: list[bool] = []
    for name, (keys, count) in PUZZLES.items():
        records = [estimate(program, keys, seed, samples) for seed in range(1, seeds + 1)]
        assert all(record["status"] == "estimated" for record in records), f"{name} was counted"
        intervals = [record["low"] <= count <= record["high"] for record in records if record["high"] is not None]
        bounds = [record["low"] <= count for record in records if record["high"] is None]
        print(f"| {name} | {count:.2e} | {tally(intervals)} | {tally(bounds)} |".replace("e+0", "e").replace("e+", "e"))
        all_intervals += intervals
        all_bounds += bounds
    print(f"| All | | {tally(all_intervals)} | {tally(all_bounds)} |")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
