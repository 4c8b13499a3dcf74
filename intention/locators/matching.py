"""Which widgets of a tree a locator finds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from atg.model import Widget
from intention.locators.literals import clues
from intention.locators.positions import Hit, pick
from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    DUMP_ROOT,
    ID,
    TEXT,
    Compare,
    Foreign,
    Op,
    Query,
)
from intention.locators.search import Search, TolerantSearch
from intention.locators.strategies import query_of
from intention.locators.values import GUESS, NEAR, SHIFTED, Recorded, Static, is_hidden, least
from intention.locators.xpath import simplified
from intention.model import Locator


class Match(Struct, frozen=True):
    widget: Widget
    position: int | None = None  # the row of a list that was asked for, from 0; -1 is the last
    doubt: int = 0  # how much had to be assumed; it can be compared between trees

    @property
    def is_guess(self) -> bool:
        """Whether nothing in the source supports it, as with the test's own data in some row."""
        return self.doubt >= GUESS


def match(locator: Locator, tree: Widget, *, packages: Sequence[str]) -> list[Match]:
    return Matcher(tree, packages).match(locator)


class Matcher:
    """A tree whose root is "hierarchy" is a dump, and is matched exactly."""

    def __init__(self, tree: Widget, packages: Sequence[str]) -> None:
        self._tree = tree
        self._judge = Recorded(packages) if tree.cls == DUMP_ROOT else Static(packages)
        self._search = self._search_in(tree)
        self._is_out_of_sight = cache(lambda widget: any(map(is_hidden, widget.lineage())))

    def match(self, locator: Locator) -> list[Match]:
        """The widgets found, the likeliest first. Raises InvalidLocator.

        Guesses are given only when there is nothing better.
        """
        hits = self._hits(locator)
        if not hits:
            return []
        hits = [hit for hit in hits if hit.doubt < GUESS] or hits
        hits.sort(key=lambda hit: (hit.doubt, self._is_out_of_sight(hit.widget)))
        asked = clues(locator)
        # The first widget with some text need not be in the first row.
        is_any_row = asked.position == 0 and (asked.texts or asked.descriptions)
        return [Match(hit.widget, None if is_any_row else hit.position, hit.doubt) for hit in hits]

    def _hits(self, locator: Locator) -> list[Hit]:
        query = query_of(locator)
        if locator.within is None:
            hits = list(self._found(query, self._search, self._tree))
        else:
            hits = list(self._within(query, locator))
        hits = self._search.merged(hits)
        if locator.text is not None:
            hits = list(self._showing(hits, locator.text))
        if locator.index is not None:
            hits = self._search.merged(pick(hits, locator.index, None))
        return hits

    def _within(self, query: Query, locator: Locator) -> Iterator[Hit]:
        assert locator.within is not None
        scopes = self._hits(locator.within)
        is_recorded = isinstance(self._judge, Recorded)
        for scope in scopes[:1] if is_recorded else scopes:
            for hit in self._found(query, self._search_in(scope.widget), scope.widget):
                # Only XPath sees the element that the search starts from.
                if hit.widget is not scope.widget or hit.is_inside or locator.by == "xpath":
                    position = hit.position if scope.position is None else scope.position
                    yield Hit(hit.widget, hit.doubt + scope.doubt, position, hit.is_inside)
        if not is_recorded:
            # The container may be in another tree, or its rows may not have been read.
            doubt = GUESS if query_of(locator.within) else NEAR
            found = self._found(query, self._search, self._tree)
            yield from (hit.doubted(doubt) for hit in found)

    def _found(self, query: Query, search: Search, root: Widget) -> Iterator[Hit]:
        if not isinstance(query, Foreign):
            for path in query:
                hits = search.follow(path)
                # The root of a dump is no widget, though XPath passes through it.
                yield from (hit for hit in hits if hit.widget.cls != DUMP_ROOT)
            return
        from intention.locators import xpath2

        found = xpath2.select(query.expression, root, self._attributes)
        yield from (Hit(widget) for widget in found if widget.cls != DUMP_ROOT)
        if not found and isinstance(self._judge, Static):
            rough = self._found(simplified(query.expression), search, root)
            yield from (hit.doubted(GUESS) for hit in rough)

    def _showing(self, hits: list[Hit], text: str) -> Iterator[Hit]:
        """Tests pick by equal or contained text, on the element or on a part of it."""
        ways = [
            (Compare(name, op, text), NEAR * (op is Op.CONTAINS))
            for name in (TEXT, DESCRIPTION)
            for op in (Op.EQUALS, Op.CONTAINS)
        ]
        for hit in hits:
            doubts = (
                (self._judge.doubt(w, c), extra) for w in hit.widget.walk() for c, extra in ways
            )
            doubt = least(found + extra for found, extra in doubts if found is not None)
            if doubt is not None:
                eased = doubt - GUESS + SHIFTED if doubt >= GUESS else doubt
                yield hit.doubted(eased)

    def _search_in(self, root: Widget) -> Search:
        return (Search if isinstance(self._judge, Recorded) else TolerantSearch)(root, self._judge)

    def _attributes(self, widget: Widget) -> dict[str, str]:
        if isinstance(self._judge, Recorded):
            return widget.attributes
        values = {
            CLASS: widget.cls,
            ID: next(self._judge.full_ids(widget), None),
            TEXT: widget.hint or widget.text,
            DESCRIPTION: widget.description,
        }
        return {name: value for name, value in values.items() if value is not None}
