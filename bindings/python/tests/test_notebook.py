"""What a notebook is given to draw."""

import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from gridwright import count, generate, hint, solve, solve_many
from samples import SMALL

MARKUP = '<script>alert("&")</script>'


class Page(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.pictures, self.text = set(), [], ""
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            svg = ElementTree.fromstring(base64.b64decode(dict(attributes)["src"].partition(",")[2]))
            self.pictures.append([element.text for element in svg.iterfind(".//{*}text")])

    def handle_data(self, data):
        self.text += data


def test_a_solution_is_a_picture_and_a_verdict():
    page = Page(solve(SMALL))
    assert [sorted(picture) for picture in page.pictures] == [sorted("1234" * 4)]
    assert page.text == "One solution."


def test_words_stay_between_their_pictures():
    page = Page(solve("." * 16))
    assert len(page.pictures) == 2
    assert page.text.startswith("Another solution:")
    assert hint(SMALL).steps[0]["text"] in Page(hint(SMALL)).text


def test_a_result_with_no_picture_is_words():
    assert (Page(count(SMALL)).text, count(SMALL).to_svg()) == ("1 solution.", None)


def test_a_generated_puzzle_is_drawn_unsolved():
    puzzle = generate("sudoku", size=4, seed=1)
    assert sorted(Page(puzzle).pictures[0]) == sorted(puzzle.to_line().replace(".", ""))


def test_a_batch_draws_only_its_start():
    page = Page(solve_many([SMALL] * 50))
    assert (len(page.pictures), page.text.startswith("50 unique")) == (6, True)


@pytest.mark.parametrize(
    "show",
    [
        lambda: solve({"kind": "sudoku", "grid": SMALL, "title": MARKUP}),
        lambda: count({"kind": "sudoku", "grid": SMALL, "title": MARKUP}),
        lambda: generate("sudoku", size=4, title=MARKUP),
        lambda: solve_many([{"kind": "sudoku", "grid": SMALL, "title": MARKUP}, {"kind": MARKUP}]),
    ],
)
def test_a_users_text_stays_text(show):
    page = Page(show())
    assert page.tags <= {"div", "img", "pre"}
    assert MARKUP in " ".join([page.text, *(text for picture in page.pictures for text in picture)])
