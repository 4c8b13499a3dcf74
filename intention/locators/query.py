"""The one form to which every locator strategy is reduced."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from intention.model import Locator

ID = "resource-id"
TEXT = "text"
DESCRIPTION = "content-desc"
CLASS = "class"

DUMP_ROOT = "hierarchy"
MAX_NESTING = 40


class InvalidLocator(Exception):
    """A locator that Appium would refuse. `mended` is what was evidently meant, if anything."""

    def __init__(self, cause: str, mended: Locator | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.mended = mended


class Op(StrEnum):
    EQUALS = "equals"
    CONTAINS = "contains"
    STARTS_WITH = "starts-with"
    ENDS_WITH = "ends-with"
    MATCHES = "matches"  # a regular expression, found anywhere in the value
    EXISTS = "exists"
    NAMES = "names"  # an id to which the driver adds the app's package


EXACT = (Op.EQUALS, Op.NAMES)


class Compare(Struct, frozen=True):
    attribute: str  # as a page source names it
    op: Op
    value: str = ""
    ignores_case: bool = False


class AllOf(Struct, frozen=True):
    parts: tuple[Condition, ...]


class AnyOf(Struct, frozen=True):
    parts: tuple[Condition, ...]


class Not(Struct, frozen=True):
    part: Condition


class Has(Struct, frozen=True):
    """Some widget lies at the end of this path."""

    path: Path


class Position(Struct, frozen=True):
    index: int | None  # from 0, or from -1 backwards; None if only the running test knows


class Axis(StrEnum):
    CHILD = "child"
    DESCENDANT = "descendant"
    DESCENDANT_OR_SELF = "descendant-or-self"
    ANYWHERE = "//"  # descendants, whose positions are counted among their own siblings
    SELF = "self"
    PARENT = "parent"
    ANCESTOR = "ancestor"
    ANCESTOR_OR_SELF = "ancestor-or-self"
    FOLLOWING_SIBLING = "following-sibling"
    PRECEDING_SIBLING = "preceding-sibling"
    FOLLOWING = "following"
    PRECEDING = "preceding"
    FOUND = "found"  # everything found so far, as one list


class Hop(Struct, frozen=True, dict=True):
    axis: Axis
    filters: tuple[Condition | Position, ...] = ()

    @cached_property
    def leading(self) -> list[Compare]:
        """The comparisons that a widget must all pass before any position is counted."""
        conditions = takewhile(lambda it: not isinstance(it, Position), self.filters)
        parts = (
            part for it in conditions for part in (it.parts if isinstance(it, AllOf) else [it])
        )
        return [part for part in parts if isinstance(part, Compare)]

    @cached_property
    def compared(self) -> frozenset[str]:
        """The attributes by whose values it seeks a widget."""
        return frozenset(it.attribute for it in required(self.filters) if it.op is not Op.EXISTS)


class Foreign(Struct, frozen=True):
    """An XPath beyond this form, left to a full XPath 2 engine."""

    expression: str


Condition = Compare | AllOf | AnyOf | Not | Has
Path = tuple[Hop, ...]
Query = tuple[Path, ...] | Foreign  # alternatives


def anywhere(condition: Condition) -> Query:
    return ((Hop(Axis.DESCENDANT, (condition,)),),)


def required(filters: tuple[Condition | Position, ...], *, deep: bool = False) -> Iterator[Compare]:
    """The comparisons that a widget is sought by; with `deep`, its relatives' too."""
    for item in filters:
        match item:
            case Compare():
                yield item
            case AllOf(parts) | AnyOf(parts):
                yield from required(parts, deep=deep)
            case Has(path) if deep:
                yield from (found for hop in path for found in required(hop.filters, deep=True))
