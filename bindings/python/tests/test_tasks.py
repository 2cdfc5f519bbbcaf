"""The functions that take one puzzle."""

import itertools
import pickle

import pytest
from gridwright import PuzzleError, Result, candidates, check, count, explain, hint, rate, solutions, solve
from samples import CLASHING, EMPTY, NINE, NINE_SOLVED, PUZZLES, SMALL, SMALL_SOLVED, rows, solves


def test_a_result_is_the_commands_record():
    result = solve(f"# first\nb7 {NINE}")
    grid = rows(NINE_SOLVED, cell=str)
    assert solves(result.grid, NINE)
    assert result.to_dict() == {
        "source": "<argument>",
        "line": 2,
        "kind": "sudoku",
        "id": "b7",
        "status": "unique",
        "grid": grid,
    }
    assert result.count is None
    assert not hasattr(result, "gird")
    with pytest.raises(AttributeError, match="read-only"):
        result.count = 1
    with pytest.raises(AttributeError):
        result.grid = []


def test_the_verdicts_of_solve():
    several = solve(EMPTY)
    assert (several.status, solves(several.grid, EMPTY), bool(several.differing)) == ("multiple", True, True)
    assert (solve(CLASHING).status, solve(CLASHING).grid) == ("none", None)
    assert solve(EMPTY, first=True).status == "solved"


def test_the_engine_shows_in_the_stats():
    assert solve(NINE, stats=True).stats["engine"] == "kernel"
    assert solve(NINE, stats=True, engine="general").stats["engine"] == "general"


def test_entries_count_only_when_asked():
    played = {"kind": "sudoku", "grid": SMALL, "entries": ".4.............."}
    assert (solve(played).status, solve(played, entries=True).status) == ("unique", "none")
    assert hint(played).mistakes == ["r1c2"]


def test_check_names_the_clash():
    puzzle = {"kind": "nurikabe", "grid": "2..\n..1"}
    shaded = puzzle | {"entries": "?##\n?#?"}
    assert (check(shaded).status, check(shaded, finished=True).status) == ("valid", "complete")
    assert check(puzzle | {"answer": solve(puzzle).answer}).status == "complete"
    assert check("1..1............").clashes == [{"rule": "row 1", "cells": ["r1c1", "r1c4"]}]
    assert (check(SMALL).status, check(solve(SMALL).grid).status) == ("valid", "complete")


def test_no_verdict_on_what_was_not_read():
    killer = "Killer sudoku\n" + "." * 16
    with pytest.raises(PuzzleError, match="--ignore-unread"):
        count(killer)
    with pytest.warns(UserWarning, match="(?i)killer"):
        assert count(killer, ignore_unread=True).count == 288


def test_field_chooses_a_records_puzzle():
    record = '{"first": "................", "second": "1.....2..3.....4"}'
    with pytest.raises(PuzzleError, match="--field"):
        count(record)
    assert (count(record, field="first").count, count(record, field="second").count) == (288, 1)


def test_count_whole_limited_and_in_shares():
    assert (count("." * 16).status, count("." * 16).count) == ("counted", 288)
    assert (count(EMPTY, limit=5).status, count(EMPTY, limit=5).count) == ("limit", 5)
    assert sum(count("." * 16, shard=f"{share}/3").count for share in (1, 2, 3)) == 288


def test_candidates_are_those_of_the_solutions():
    puzzle = "12....1........."
    grids = [solution.grid for solution in solutions(puzzle)]
    seen = [[sorted({grid[row][column] for grid in grids}) for column in range(4)] for row in range(4)]
    result = candidates(puzzle, counts=1000)
    assert result.grid == seen
    assert result.counts["r1c1"] == {"1": len(grids)}


def test_hint_explain_and_rate_agree():
    steps = explain(SMALL).steps
    placed = {it["cell"]: it["value"] for step in steps for it in step["placed"]}
    names = [f"r{row}c{column}" for row in range(1, 5) for column in range(1, 5)]
    assert "".join(placed.get(name, given) for name, given in zip(names, SMALL, strict=True)) == SMALL_SOLVED
    assert hint(SMALL).steps == steps[:1]
    assert rate(SMALL).rating == max(step["rating"] for step in steps)
    assert rate(SMALL).work == {"easy": len(steps), "medium": 0, "hard": 0, "expert": 0}


def test_a_hint_may_say_less_or_more():
    puzzle = PUZZLES / "skyscrapers/five.toml"
    nudged = hint(puzzle, nudge=True)
    assert (nudged.steps, bool(nudged.nudge["text"])) == (None, True)
    assert hint(puzzle, until_filled=True).steps[-1]["placed"]
    with pytest.raises(ValueError, match="nudge"):
        hint(puzzle, nudge=True, until_filled=True)


def test_solutions_lists_each_once():
    found = list(solutions("." * 16))
    assert len({solution.to_line() for solution in found}) == len(found) == 288
    assert all(solves(solution.grid, "." * 16) for solution in found)
    assert len(list(solutions(EMPTY, limit=3))) == 3
    assert list(solutions(CLASHING)) == []


def test_solutions_is_lazy_but_its_errors_are_not():
    assert all(solves(solution.grid, EMPTY) for solution in itertools.islice(solutions(EMPTY), 3))
    with pytest.raises(PuzzleError, match="no puzzle"):
        solutions("nothing at all")


def test_a_doubt_is_a_warning_at_the_callers_line():
    cover = {"kind": "exact-cover", "items": ["a"], "optional": ["x"], "options": ["a", "x"]}
    with pytest.warns(UserWarning, match="option") as raised:
        result = solve(cover)
    assert [(str(it.message), it.filename) for it in raised] == [(result.warnings[0], __file__)]


def test_a_result_survives_pickling():
    result = solve(SMALL)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy.status, str(copy), copy.to_svg()) == (result, "unique", str(result), result.to_svg())
    assert copy != solve(NINE)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("task", "kind"),
    [
        *itertools.product([solve, check, candidates, hint, rate], ["sudoku", "slitherlink"]),
        *itertools.product([solve], ["polyominoes", "exact-cover", "word-cover", "word-search"]),
    ],
)
def test_every_field_is_an_attribute(task, kind):
    file = min((PUZZLES / kind).glob("*.toml"), key=lambda file: file.stat().st_size)
    result = task(file, timeout=2)
    assert all(hasattr(Result, name) and getattr(result, name) == value for name, value in result.to_dict().items())
