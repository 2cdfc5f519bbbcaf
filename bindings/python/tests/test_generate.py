"""Making puzzles."""

import pickle

import pytest
from gridwright import Puzzle, PuzzleError, find_words, generate, rate, solve
from samples import solves


def test_a_larger_count_only_adds_whatever_the_threads():
    puzzles = generate("sudoku", size=4, seed=5, count=20, threads=3)
    assert [puzzle.number for puzzle in puzzles] == list(range(1, 21))
    assert len({puzzle.to_line() for puzzle in puzzles}) > 15
    assert generate("sudoku", size=4, seed=5, count=3, threads=1) == puzzles[:3]
    assert generate("sudoku", size=4, seed=5) == puzzles[0]
    assert generate("sudoku", count=0) == []


def test_the_seed_that_was_picked_gives_the_puzzle_again():
    puzzle = generate("sudoku", size=4)
    assert generate("sudoku", size=4, seed=puzzle.seed) == puzzle
    assert solves(puzzle.solution, puzzle.to_line())


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("sudoku", {"difficulty": "medium", "minimal": False}),
        ("sudoku", {"size": 4, "cages": True}),
        ("kenken", {"size": 4}),
        ("nurikabe", {"size": (4, 5), "difficulty": None}),
    ],
)
def test_a_puzzle_goes_straight_to_solve(kind, options):
    puzzle = generate(kind, seed=1, title="Monday", **options)
    result = solve(puzzle)
    assert (result.kind, result.status, result.grid) == (kind, "unique", puzzle.solution)
    assert rate(puzzle).difficulty == puzzle.difficulty == (options.get("difficulty") or puzzle.difficulty)
    assert str(puzzle).startswith("Monday\n")
    assert all(hasattr(Puzzle, name) for name in puzzle.to_dict())
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_rules_come_from_any_puzzle():
    assert len(generate("sudoku", rules={"kind": "sudoku", "size": 6}, seed=1).solution) == 6
    with pytest.raises(PuzzleError, match="not a sudoku"):
        generate("sudoku", rules=generate("kenken", size=3, seed=1))


def test_a_word_search_from_lists_or_files(tmp_path):
    words, options = ["otter", "sea lion"], {"size": (7, 9), "directions": ["right"], "seed": 1}
    puzzle = generate("word-search", words=words, banned=["ot t o"], **options)
    assert (len(puzzle.grid), len(puzzle.grid[0])) == (7, 9)
    assert find_words(puzzle.grid, words, moves="straight") == words
    assert all(len({cell.split("c")[0] for cell in found["path"]}) == 1 for found in puzzle.found)
    (tmp_path / "words").write_text("\n".join(words))
    assert generate("word-search", words=tmp_path / "words", banned=["ot t o"], **options) == puzzle


def test_a_shape_may_be_drawn_in_place():
    assert generate("word-search", words=["cat"], banned=[], shape="xxx\nx.x\nxxx", seed=1).grid[1][1] == "."


@pytest.mark.parametrize(
    ("kind", "options", "exception", "cause"),
    [
        ("sudok", {}, PuzzleError, "did you mean `sudoku`"),
        ("exact-cover", {}, PuzzleError, "no generator"),
        ("sudoku", {"sise": 4}, PuzzleError, "did you mean `size`"),
        ("kenken", {"cages": True}, PuzzleError, "unknown option `cages`"),
        ("kenken", {"cages": False}, PuzzleError, "unknown option `cages`"),
        ("kenken", {"rules": "1.....2..3.....4"}, PuzzleError, "unknown option `rules`"),
        ("sudoku", {"minimal": "no"}, PuzzleError, "switch"),
        ("sudoku", {"difficulty": ["easy", "hard"]}, PuzzleError, "unknown difficulty"),
        ("sudoku", {"size": (4, 6)}, PuzzleError, "square"),
        ("sudoku", {"seed": -1}, ValueError, "seed"),
        ("word-search", {"words": "otter"}, TypeError, "list of words"),
        ("word-search", {"words": []}, ValueError, "empty"),
        ("word-search", {"words": ["otter"], "size": 3, "count": 50}, PuzzleError, "otter"),
    ],
)
def test_a_bad_request_is_refused(kind, options, exception, cause):
    with pytest.raises(exception, match=cause):
        generate(kind, **options)


def test_a_batch_has_no_repeats_and_ends_when_there_are_no_more():
    puzzles = generate("nurikabe", size=4, seed=7, count=100, threads=2)
    assert len({puzzle.definition["grid"] for puzzle in puzzles}) == 100
    with pytest.raises(PuzzleError, match="no more were found"):
        generate("kenken", size=2, seed=1, count=1000)


def test_a_nonogram_from_a_drawing():
    puzzle = generate("nonogram", picture="###\n#..\n##.", seed=1)
    assert puzzle.definition["rows"] == [[3], [1], [2]]


def test_a_genre_from_a_file():
    rules = {"a number counts the black cells that touch it": "for clue in grid: black.touching(clue) == clue.number"}
    genre = {"name": "pond", "clues": {"grid": "numbers"}, "answer": {"black": "shading"}, "rules": rules}
    puzzle = generate("pond", genre=genre, size=4, seed=1)
    assert solve(puzzle, genre=genre).status == "unique"
