"""solve_many gives what solve does, in order, by whichever path."""

import pickle

import numpy as np
import pytest
from gridwright import PuzzleError, solve, solve_many
from samples import CLASHING, EMPTY, NINE, NINE_SOLVED, PUZZLES, SMALL, SMALL_SOLVED, rows

MIXED = [NINE, CLASHING, EMPTY, SMALL, f"b7 {NINE}", NINE + "\r\n", rows(NINE), PUZZLES / "kenken/five.toml", NINE]


def relabelled(line, number):
    """The same sudoku with its digits shuffled, differently for each number."""
    digits = list("123456789")
    shuffled = []
    while digits:
        number, place = divmod(number, len(digits))
        shuffled.append(digits.pop(place))
    return line.translate(str.maketrans("123456789", "".join(shuffled)))


@pytest.mark.parametrize("options", [{}, {"first": True}, {"engine": "general"}])
def test_each_result_is_that_of_solve(options):
    for many, puzzle in zip(solve_many(MIXED, **options), MIXED, strict=True):
        one = solve(puzzle, **options)
        assert (many.status, many.to_line(), many.to_dict()) == (one.status, one.to_line(), one.to_dict())
        assert many.grid == one.grid == pickle.loads(pickle.dumps(many)).grid == one.to_dict().get("grid")
        assert (str(many), many.to_svg()) == (str(one), one.to_svg())


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("form", ["list", "generator", "text", "path", "open file"])
def test_order_is_kept_across_blocks(threads, form, tmp_path):
    puzzles = [relabelled(NINE, number) for number in range(2000)]
    answers = [relabelled(NINE_SOLVED, number) for number in range(2000)]
    for place, puzzle, answer in [(900, SMALL, SMALL_SOLVED), (901, CLASHING, "none"), (1999, EMPTY, "multiple")]:
        puzzles[place], answers[place] = puzzle, answer
    file = tmp_path / "puzzles.txt"
    file.write_text("\n".join(puzzles))
    with file.open() as opened:
        forms = {"list": puzzles, "generator": iter(puzzles), "text": file.read_text(), "path": file}
        results = solve_many(forms.get(form, opened), threads=threads)
    assert results.to_lines() == answers
    lines = [results[place].line for place in (0, 899, 901, 1500)]
    assert lines == ([1] * 4 if form in ("list", "generator") else [1, 900, 902, 1501])
    assert results[1500].source == (str(file) if form == "path" else "<argument>")


def test_a_bad_item_costs_only_its_own_result(tmp_path):
    bad = {
        "no known format": "nothing at all",
        "empty": "",
        "NoneType": None,
        "absent": tmp_path / "absent",
        "second puzzle": f"{NINE}\n{NINE}",
        "unknown kind": {"kind": "sudokuu"},
        "surrogates": "\ud800",
        "pathlib.Path": "puzzle.txt",
        "r1c1 is `10`": [[10, *rows(NINE)[0][1:]], *rows(NINE)[1:]],
    }
    results = solve_many(puzzle for item in bad.values() for puzzle in (item, NINE))
    assert results.to_lines() == ["error", NINE_SOLVED] * len(bad)
    for result, cause in zip(results[::2], bad, strict=True):
        assert result.status == "error"
        assert cause in result.message
        assert cause in str(result)


def test_a_bad_line_in_a_text_is_named():
    results = solve_many(f"{NINE}\n{NINE[:-1]}\n{NINE}\n")
    assert [result.status for result in results] == ["unique", "error", "unique"]
    assert results[1].message.startswith("line 2: ")


def test_a_bad_option_fails_the_call():
    with pytest.raises(PuzzleError, match="unknown kind"):
        solve_many([NINE], kind="sudokuu")


@pytest.mark.parametrize("shape", [(3, 9, 9), (3, 81)])
def test_an_array_has_a_puzzle_in_each_row(shape):
    array = np.array([rows(relabelled(NINE, number)) for number in range(3)]).reshape(shape)
    assert solve_many(array).to_lines() == [relabelled(NINE_SOLVED, number) for number in range(3)]


def test_81_cells_that_are_not_square_are_not_made_a_line():
    assert solve_many([np.array(rows(NINE)).reshape(3, 27)]).to_lines() == ["error"]


def test_boggle_boards_keep_their_words():
    [result] = solve_many(["grid/tale/nose/warm"], kind="boggle", words=["tale", "mole"])
    assert (result.score, [found["word"] for found in result.found]) == (1, ["tale"])


def test_stats_are_given_for_each():
    assert [result.stats["engine"] for result in solve_many([NINE, SMALL], stats=True)] == ["kernel", "general"]


def test_results_are_a_sequence():
    results = solve_many([SMALL, CLASHING, NINE])
    assert (len(results), results[-1].to_line(), results[::-2].to_lines()) == (
        3,
        NINE_SOLVED,
        [NINE_SOLVED, SMALL_SOLVED],
    )
    assert repr(results) == "<Results: 2 unique, 1 none>"
    assert pickle.loads(pickle.dumps(results[1:])) == list(results)[1:]
    assert pickle.loads(pickle.dumps(results))[::-1].to_lines() == results.to_lines()[::-1]
    assert solve_many([]) == []
    with pytest.raises(IndexError):
        results[3]
