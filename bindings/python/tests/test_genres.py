"""Genres that are given as a path, as text or as a dict."""

import gridwright
import pytest

TEXT = """
[genre]
name = "pond"
clues = { grid = "numbers" }
answer = { water = "shading" }

[genre.rules]
"the pond is connected" = "water.connected()"
"a number counts the water" = "for clue in grid: not water[clue] and water.touching(clue) == clue.number"
"""
TABLE = {
    "name": "pond",
    "clues": {"grid": "numbers"},
    "answer": {"water": "shading"},
    "rules": {
        "the pond is connected": "water.connected()",
        "a number counts the water": "for clue in grid: not water[clue] and water.touching(clue) == clue.number",
    },
}
PUZZLE = {"kind": "pond", "grid": "2.3\n..."}


def test_each_form_gives_the_same_genre(tmp_path):
    path = tmp_path / "pond.toml"
    path.write_text(TEXT, encoding="utf-16")
    for genre in (path, str(path), TEXT, TABLE, {"genre": TABLE}, [TEXT]):
        assert gridwright.solve(PUZZLE, genre=genre).to_line() == ".#..##"
    assert gridwright.solve("2.3\n...", kind="pond", genre=TABLE).to_line() == ".#..##"


def test_a_puzzle_can_carry_its_genre():
    assert gridwright.count({"grid": "1..", "genre": TABLE}).count == 2
    assert "a number counts the water" in str(gridwright.hint({"grid": "1..", "genre": TABLE}))


def test_a_slip_is_pointed_at():
    with pytest.raises(gridwright.PuzzleError, match="did you mean `connected`") as caught:
        gridwright.solve(PUZZLE, genre=TEXT.replace("water.connected", "water.conected"))
    assert caught.value.line == 8
    with pytest.raises(FileNotFoundError):
        gridwright.solve(PUZZLE, genre="no-such-genre.toml")
    with pytest.raises(TypeError, match="genre is a path"):
        gridwright.solve(PUZZLE, genre=3)
