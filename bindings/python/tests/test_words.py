"""Word boards and lists."""

import numpy as np
import pytest
from gridwright import PuzzleError, find_words, generate, solve
from samples import PUZZLES

ROWS = ["oaan", "etae", "ihkr", "iflv"]
TILES = [list(row) for row in ROWS]
WORDS = ["oath", "pea", "eat", "rain", "eat"]


@pytest.mark.parametrize("board", [ROWS, TILES, np.array(TILES), tuple(ROWS), "\n".join(ROWS), "/".join(ROWS)])
@pytest.mark.parametrize("collect", [list, set, iter, np.array])
def test_the_words_come_sorted_and_once(board, collect):
    assert find_words(board, collect(WORDS)) == ["eat", "oath"]


def test_both_may_be_files():
    folder = PUZZLES / "word-search"
    assert find_words(folder / "forest.csv", folder / "forest.words.txt") == ["кот", "лиса", "ёж"]


def test_the_options_change_what_is_found():
    board, words = ["ca", "té"], ["cat", "a", "ae"]
    assert find_words(board, words) == ["a"]
    assert find_words(board, words, moves="king", min_length=2) == ["cat"]
    assert find_words(board, words, fold_accents=True) == ["a", "ae"]


def test_none_is_a_hole_and_no_words_find_nothing():
    assert find_words([["a", None, "t"], ["b", "c", "a"]], ["at", "cat", "abc"]) == ["abc", "at", "cat"]
    assert find_words([["a", None, "t"]], ["at"]) == []
    assert find_words(ROWS, []) == []


def test_solve_gives_the_paths():
    result = solve(["ca", "st"], words=["Cats", "dog"])
    assert result.found == [{"word": "Cats", "path": ["r1c1", "r1c2", "r2c2", "r2c1"]}]
    assert result.missing == ["dog"]


@pytest.mark.parametrize(
    ("board", "words", "exception", "cause"),
    [
        (ROWS, "eat", TypeError, "list of words"),
        (ROWS, None, TypeError, "list of words"),
        (ROWS, [1], TypeError, "not int"),
        (ROWS, ["eat,oath"], ValueError, "comma"),
        (["to", *ROWS], WORDS, PuzzleError, r"grid\[0\]: this row has 2 cells"),
        ("board.txt", WORDS, PuzzleError, "pathlib.Path"),
    ],
)
def test_what_could_be_misread_is_refused(board, words, exception, cause):
    with pytest.raises(exception, match=cause):
        find_words(board, words)


def test_a_crossword_is_made_from_clues_and_filled_from_scores():
    made = generate("criss-cross", words={"otter": "Swimmer", "heron": "Wader", "tern": "Seabird"}, seed=1)
    clues = {**made.definition["across"], **made.definition["down"]}
    assert len(made.definition["across"]) + len(made.definition["down"]) == 3
    assert set(clues.values()) <= {"Swimmer", "Wader", "Seabird"}
    grid = {"kind": "crossword", "grid": "c.."}
    assert solve(grid, words=["cat;20", "cow;60"], min_score=30).grid == [["C", "O", "W"]]


def test_none_is_no_clue():
    with pytest.raises(PuzzleError, match='"tern" has no clue'):
        generate("criss-cross", words={"otter": "Swimmer", "heron": "Wader", "tern": None}, seed=1)
