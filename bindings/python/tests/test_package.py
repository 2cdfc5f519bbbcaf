"""The package as a whole, and its page in the manual."""

import doctest
from importlib import metadata, resources

import gridwright
from samples import ROOT


def test_the_manuals_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_docstrings_example():
    assert tuple(doctest.testmod(gridwright)) == (0, 2)


def test_only_what_is_listed_is_public():
    assert sorted(name for name in dir(gridwright) if not name.startswith("_")) == sorted(gridwright.__all__)


def test_it_ships_its_types_and_version():
    assert {"py.typed", "_native.pyi"} <= {file.name for file in resources.files(gridwright).iterdir()}
    assert gridwright.__version__ == metadata.version("gridwright")
