"""Each form that a puzzle may come in is read rightly, or refused with its cause."""

import io
import pickle

import numpy as np
import pytest
from gridwright import PuzzleError, count, solve
from samples import NINE, NINE_SOLVED, PUZZLES, SMALL, SMALL_SOLVED, rows

ARRAY = np.array(rows(NINE))
FORMS = {
    "line": NINE,
    "bytes": NINE.encode("utf-16"),
    "open file": io.StringIO(NINE),
    "zeros": rows(NINE),
    "nones": rows(NINE, None),
    "dots": rows(NINE, ".", str),
    "empty strings": rows(NINE, "", str),
    "tuples": tuple(map(tuple, rows(NINE))),
    "a string a row": ["".join(row) for row in rows(NINE, ".", str)],
    "flat": list(NINE),
    "array": ARRAY,
    "flat array": ARRAY.ravel(),
    "list of arrays": list(ARRAY),
    "floats with nan": np.where(ARRAY == 0, np.nan, ARRAY),
    "masked": np.ma.masked_equal(ARRAY, 0),
    "dict": {"kind": "sudoku", "grid": NINE},
    "toml": f'kind = "sudoku"\ngrid = "{NINE}"',
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_puzzle(form):
    assert solve(FORMS[form]).to_line() == NINE_SOLVED


def test_a_path_is_the_source():
    file = PUZZLES / "kenken/five.toml"
    result = solve(file)
    assert (result.source, result.kind, result.status) == (str(file), "kenken", "unique")


def test_a_link_is_read():
    result = solve("https://puzz.link/p?nurikabe/5/5/2l2o2i3i")
    assert (result.kind, result.status) == ("nurikabe", "unique")
    assert "r1c2" in result.answer["shaded"]


def test_a_dict_may_hold_tuples_ranges_and_arrays():
    rule = {"type": "all-different", "over": ("rows", "columns")}
    assert count({"kind": "grid", "size": np.array([3, 3]), "symbols": range(1, 4), "rules": [rule]}).count == 12


def test_an_encoding_is_for_bytes_and_leaves_a_str_alone():
    assert solve(SMALL.encode("utf-16le"), encoding="utf-16le").to_line() == SMALL_SOLVED
    assert solve(SMALL, encoding="utf-16le").to_line() == SMALL_SOLVED


def test_zero_beside_none_needs_symbols():
    from_zero = rows(SMALL, None, lambda digit: int(digit) - 1)
    with pytest.raises(PuzzleError, match="both 0 and None"):
        solve(from_zero)
    assert solve(from_zero, symbols=range(4)).to_line() == "0132231032011023"


@pytest.mark.parametrize(
    ("puzzle", "cause", "line"),
    [
        ("", "empty", 1),
        ([], "empty", None),
        ("board.txt", "pathlib.Path", None),
        (f"{SMALL}\n\n{SMALL}", "solve_many", 3),
        (np.array([ARRAY, ARRAY]), "solve_many", 2),
        ([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 14]], "r4c4 is `14`", 4),
        ([[1, 0, 0, 0], [0, 0, 2.5, 0], [0, 3, 0, 0], [0, 0, 0, 4]], "r2c3 is `2.5`", 2),
        ([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0], [0, 0, 0, 4]], "3 cells, not 4", 3),
        (rows(NINE)[:8], "not square", 1),
        ([["c", "a"], ["s", "t"]], "words=", None),
        (f'kind = "sudoku"\ngrid = "{SMALL}"\ntitel = "x"', "did you mean `title`", 3),
        ({"grid": SMALL}, "missing key `kind`", None),
    ],
)
def test_a_bad_puzzle_names_its_cause_and_line(puzzle, cause, line):
    with pytest.raises(PuzzleError) as raised:
        solve(puzzle)
    assert cause in str(raised.value)
    assert raised.value.line == line
    assert str(raised.value).startswith(f"line {line}: ") == (line is not None)


def test_an_error_in_a_dict_names_the_key_and_survives_pickling():
    with pytest.raises(PuzzleError) as raised:
        solve({"kind": "grid", "size": [2, 2], "symbols": "1-2", "rules": [{"type": "all-diferent", "over": "rows"}]})
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.key, copy.line, str(copy)) == ("rules[0].type", None, str(raised.value))


def test_an_error_in_a_file_names_the_file(tmp_path):
    file = tmp_path / "bad.toml"
    file.write_text('kind = "sudoku"\ngrid = "123"\n')
    with pytest.raises(PuzzleError, match=r"bad\.toml: line 2"):
        solve(file)
    with pytest.raises(FileNotFoundError, match="absent"):
        solve(tmp_path / "absent")


@pytest.mark.parametrize(
    ("puzzle", "cause"), [(None, "NoneType"), (5, "int"), (iter([]), "iterator"), (ARRAY > 0, "bool"), ([{1}], "set")]
)
def test_a_value_of_another_type_is_refused(puzzle, cause):
    with pytest.raises(TypeError, match=cause):
        solve(puzzle)


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(PuzzleError, match="nested"):
        solve(loop)


def test_a_nested_list_of_another_kind_is_refused():
    with pytest.raises(PuzzleError, match="as a dict"):
        solve(rows(SMALL), kind="binary")


@pytest.mark.parametrize(
    ("options", "exception", "cause"),
    [
        ({"timeuot": 1}, TypeError, "did you mean 'timeout'"),
        ({"timeout": 0}, ValueError, "above 0"),
        ({"timeout": float("nan")}, ValueError, "above 0"),
        ({"timeout": "1"}, TypeError, "seconds"),
        ({"limit": 0}, ValueError, "limit"),
        ({"threads": 1.5}, TypeError, "threads"),
        ({"entries": "no"}, TypeError, "True or False"),
        ({"engine": "fast"}, ValueError, "auto, general"),
        ({"kind": "sudokuu"}, PuzzleError, "did you mean `sudoku`"),
        ({"shard": "9"}, PuzzleError, "K/N"),
    ],
)
def test_a_bad_option_is_refused(options, exception, cause):
    with pytest.raises(exception, match=cause):
        count(SMALL, **options)
