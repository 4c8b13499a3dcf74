"""Navigation coverage as the figures and lists that the terminal, JSON and the page all show."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from ..output import count
from ..terminal import Line

MOST_LISTED = 10


@dataclass(frozen=True, slots=True)
class Share:
    reached: int
    total: int

    def __str__(self) -> str:
        percent = f" ({100 * self.reached // self.total}%)" if self.total else ""
        return f"{self.reached} of {self.total}{percent}"


@dataclass(frozen=True, slots=True)
class Figures:
    activities: Share
    screens: Share
    transitions: Share


class ScreenRow(msgspec.Struct, frozen=True):
    name: str
    label: str
    kind: str
    tests: int
    route: str


class TransitionRow(msgspec.Struct, frozen=True):
    start: str = msgspec.field(name="from")
    to: str
    source: str
    tests: int
    route: str


class Summary(msgspec.Struct, frozen=True):
    tests: int
    coverage: Figures
    screens: list[ScreenRow]
    transitions: list[TransitionRow]

    def headline(self) -> str:
        it = self.coverage
        return (
            f"Navigation coverage of {count(self.tests, 'test')}: activities {it.activities}, "
            f"screens {it.screens}, transitions {it.transitions}."
        )

    def lines(self, most: int | None = MOST_LISTED) -> Iterator[Line]:
        """The screens that no test reaches, activities first, and then the figures."""
        missed = [it for it in self.screens if not it.tests]
        missed.sort(key=lambda it: (it.kind != "activity", "#" in it.name))
        for screen in missed[:most]:
            yield [("Not reached: ", "yellow"), (screen.label, "bold")]
            yield [(f"  {screen.route}", "")]
        if rest := len(missed) - len(missed[:most]):
            yield [(f"... and {count(rest, 'more screen')}", "dim")]
        yield [(self.headline(), "bold")]
