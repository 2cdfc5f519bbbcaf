from collections.abc import Callable
from typing import Any, Self, final

from ._generate import Order
from ._inputs import Input
from ._notebook import Part

__all__ = [
    "VERSION",
    "Answers",
    "Listing",
    "Settings",
    "draw",
    "generate",
    "rehearse_panic",
    "run",
    "solve_each",
    "solve_within",
]

VERSION: str

@final
class Settings:
    def __new__(
        cls,
        options: dict[str, str],
        genres: list[bytes] = ...,
        *,
        timeout: float | None = None,
        limit: int | None = None,
        threads: int | None = None,
        shard: str | None = None,
        general: bool = False,
        stats: bool = False,
    ) -> Self: ...

@final
class Answers:
    def __len__(self) -> int: ...
    def status(self, index: int) -> str: ...
    def line(self, index: int) -> str: ...
    def lines(self, start: int, step: int, count: int) -> list[str]: ...
    def grid(self, index: int) -> list[list[str]] | None: ...
    def json(self, index: int) -> str: ...
    def parts(self, index: int) -> list[Part]: ...

@final
class Listing:
    def __new__(cls, puzzle: Input, settings: Settings) -> Self: ...
    def advance(self) -> Answers | None: ...

def run(task: str, puzzle: Input, settings: Settings) -> Answers: ...
def solve_each(task: str, puzzles: list[Any], convert: Callable[[Any], Input], settings: Settings) -> Answers: ...
def solve_within(task: str, puzzles: Input, settings: Settings) -> Answers: ...
def generate(order: Order, settings: Settings) -> tuple[list[tuple[str, str]], list[str]]: ...
def draw(definition: str, settings: Settings) -> Part: ...
def rehearse_panic() -> None: ...
