"""Operations before they are final: comparing, blending and weeding them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from atg.model import HOLE
from intention.model import Action, Expectation, Locator, Operation
from intention.scripts.project import shared_length
from intention.scripts.values import Found

SHOWN = Expectation()
_PARTS = re.compile(r"""(['"/\[\]()_])""")


class Entry(Struct, eq=False):
    operation: Operation
    found: Found | None = None
    is_lookup: bool = False  # becomes a check unless it only serves another operation
    is_dropped: bool = False
    doubts: int = 0  # how many run-time conditions it lies under

    @property
    def acts(self) -> bool:
        return self.operation.action is not Action.CHECK and not self.is_dropped


def operations_of(entries: list[Entry]) -> tuple[Operation, ...]:
    """The steps, without the searches and checks that only prepare the next one."""
    kept: list[Operation] = []
    ahead: dict[tuple[str, str], int] = {}  # what is searched for just ahead, and on what line
    for entry in reversed(entries):
        if entry.is_dropped:
            continue
        operation = _finished(entry)
        searches = list(_searches(operation.locator))
        line_ahead = ahead.get(searches[0]) if searches else None
        if entry.is_lookup and line_ahead is not None:
            continue
        if operation.expectation == SHOWN and line_ahead == operation.line:
            continue
        if entry.acts:
            ahead.clear()
        elif kept and _adds_nothing(operation, kept[-1]):
            continue
        ahead |= dict.fromkeys(searches, operation.line)
        kept.append(operation)
    return tuple(reversed(kept))


def _finished(entry: Entry) -> Operation:
    operation = entry.operation
    if entry.is_lookup and entry.found and (locator := entry.found.locator):
        operation = replace(operation, locator=locator)  # it may have been given a name since
        if "UiScrollable" in locator.selector:
            operation = replace(operation, action=Action.SWIPE, expectation=None)
    return replace(operation, is_optional=True) if entry.doubts else operation


def _adds_nothing(check: Operation, following: Operation) -> bool:
    """Whether a helper only makes sure of what its statement then checks more exactly."""
    asked, then = check.expectation, following.expectation
    if not (asked and then) or (check.line, check.locator) != (following.line, following.locator):
        return False
    return asked == then or (asked.subject == then.subject and asked.value is None)


def _searches(locator: Locator | None) -> Iterator[tuple[str, str]]:
    while locator:
        yield locator.by, locator.selector
        locator = locator.within


def is_same(one: Operation, other: Operation) -> bool:
    return (one.action, one.locator, one.content, one.expectation) == (
        other.action,
        other.locator,
        other.content,
        other.expectation,
    )


def blend(one: Operation, other: Operation) -> Operation | None:
    """One operation for two passes of a loop, or None if their targets have nothing in common."""
    if not (one.locator and other.locator) or one.locator == other.locator:
        return one
    selector = _common(one.locator.selector, other.locator.selector)
    if selector.rpartition(":id/")[2] == HOLE:
        return None
    locator = dataclasses.replace(
        one.locator,
        selector=selector,
        index=one.locator.index if one.locator.index == other.locator.index else None,
        text=one.locator.text if one.locator.text == other.locator.text else None,
        name=one.locator.name if one.locator.name == other.locator.name else None,
    )
    return replace(one, locator=locator)


def _common(one: str, other: str) -> str:
    """The two texts with a hole for the parts in which they differ."""
    if one == other:
        return one
    parts, others = _PARTS.split(one), _PARTS.split(other)
    head = shared_length(parts, others)
    tail = shared_length(parts[head:][::-1], others[head:][::-1])
    return "".join([*parts[:head], HOLE, *parts[len(parts) - tail :]])
