"""The package gives what the command does. GRIDWRIGHT_COMMAND names one that is built from the same source."""

import json
import os
import subprocess

import gridwright
import pytest
from samples import CLASHING, EMPTY, NINE, NINE_SOLVED, PUZZLES, SMALL

COMMAND = os.environ.get("GRIDWRIGHT_COMMAND")
pytestmark = pytest.mark.skipif(not COMMAND, reason="GRIDWRIGHT_COMMAND is not set")


def records(*arguments):
    done = subprocess.run([COMMAND, *arguments, "--format", "json"], capture_output=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("task", ["solve", "check", "count", "candidates", "hint", "explain", "rate"])
@pytest.mark.parametrize("puzzle", [NINE, CLASHING, PUZZLES / "kenken/five.toml"])
def test_a_task(task, puzzle):
    assert [getattr(gridwright, task)(puzzle).to_dict()] == records(task, puzzle)


def test_a_batch(tmp_path):
    file = tmp_path / "puzzles.txt"
    file.write_text(
        "\n".join(["# Some", NINE, f"b7 {NINE}", CLASHING, NINE[1:], EMPTY, SMALL, f"{NINE},{NINE_SOLVED}"])
    )
    assert [result.to_dict() for result in gridwright.solve_many(file)] == records("solve", file)


@pytest.mark.parametrize(("kind", "size"), [("sudoku", 9), ("kenken", 4), ("nurikabe", 5)])
def test_a_seed(kind, size):
    made = [puzzle.to_dict() for puzzle in gridwright.generate(kind, size=size, seed=7, count=3)]
    assert made == records("generate", kind, f"--size={size}", "--seed=7", "--count=3")
