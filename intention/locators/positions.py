"""Picking the n-th of a list in which some widgets may be hidden and some stand for many."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from msgspec import Struct

from atg.model import Widget
from intention.locators.values import GUESS, NEAR, is_hidden


class Hit(Struct, frozen=True):
    widget: Widget
    doubt: int = 0
    position: int | None = None  # the row that was asked for, where the widget is in a list
    is_inside: bool = False  # what was sought is an unread part of the widget

    def doubted(self, more: int) -> Hit:
        return Hit(self.widget, self.doubt + more, self.position, self.is_inside)


def pick(hits: Sequence[Hit], index: int | None, scope: Widget | None) -> Iterator[Hit]:
    """Each hit that may be number `index`. Only what lies below `scope` can repeat or hide."""
    if index is None:
        yield from (hit.doubted(NEAR) for hit in hits)
        return
    # A mere guess must not take up a place in the count.
    hits = [hit for hit in hits if hit.doubt < GUESS] or hits
    ordered, wanted = (hits[::-1], -index - 1) if index < 0 else (hits, index)
    fewest, most = 0, 0.0  # how many widgets come before the one at hand
    for row, group in groupby(ordered, key=lambda hit: _row_of(hit.widget, scope)):
        members = list(group)
        if row is not None:
            if wanted >= fewest:
                yield from _in_rows(members, wanted - fewest, is_backwards=index < 0)
            most = inf
            continue
        for hit in members:
            is_optional = any(map(is_hidden, _below(hit.widget, scope)))
            if fewest <= wanted <= most:
                is_in_any_row = hit.position is None and _row_of(hit.widget, None) is not None
                surprises = (wanted > fewest) + is_optional + is_in_any_row
                yield hit.doubted(NEAR * (surprises + 2 * (most == inf)))
            fewest += not is_optional
            most += 1


def _in_rows(members: list[Hit], offset: int, is_backwards: bool) -> Iterator[Hit]:
    """`members` are the widgets that each row adds to the count."""
    row, expected = divmod(offset, len(members))
    for number, hit in enumerate(members):
        doubt = hit.doubt + NEAR * (1 + (number != expected))
        yield Hit(hit.widget, doubt, -row - 1 if is_backwards else row, hit.is_inside)


def _row_of(widget: Widget, scope: Widget | None) -> Widget | None:
    return next((above for above in _below(widget, scope) if above.repeats), None)


def _below(widget: Widget, scope: Widget | None) -> Iterator[Widget]:
    for above in widget.lineage():
        if above is scope:
            return
        yield above
