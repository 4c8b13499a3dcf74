"""What a rule is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from atg.model import Place
from intention.model import Evidence, Locator, Severity, Step, Test

if TYPE_CHECKING:
    from .review import Review


class Fault(Struct, frozen=True):
    """What a rule found in a test, before it is given its place there."""

    step: Step | None  # None for the test's capabilities
    severity: Severity
    message: str
    fix: str | None = None
    evidence: tuple[Evidence, ...] = ()
    place: Place | None = None  # in the suite, where that is not the step's locator or call
    unused: Locator | None = None  # what it is about, if no step has that

    def fixed(self, fix: str, *evidence: Evidence) -> Fault:
        """With its fix, which the message also gives, since some reports show nothing else."""
        message = f"{self.message}; {fix}"
        return replace(self, message=message, fix=fix, evidence=(*self.evidence, *evidence))


class Rule(Struct, frozen=True):
    name: str
    summary: str  # one line
    help: str  # a few plain paragraphs
    find: Callable[[Test, Review], Iterable[Fault]]
    is_about_widgets: bool = False  # a step gets one such finding at most
    priority: int = 100  # of two that explain why a widget is not found, the lower is heard
