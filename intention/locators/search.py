"""Following a path through a widget tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from atg.catalog import guess_view_class
from atg.model import Role, Widget
from intention.locators.census import Census
from intention.locators.positions import Hit, pick
from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    DUMP_ROOT,
    ID,
    TEXT,
    AllOf,
    AnyOf,
    Axis,
    Compare,
    Condition,
    Has,
    Hop,
    Not,
    Op,
    Path,
    Position,
    required,
)
from intention.locators.values import GUESS, MISNAMED, SHIFTED, Recorded, Static, least

_DOWNWARD = (Axis.CHILD, Axis.DESCENDANT, Axis.ANYWHERE)
_DECOR_LEVELS = 6  # the window's frames, which a screen's own tree does not have
_INSIDE = 2 * MISNAMED


class Search:
    """Exact, as Appium is."""

    def __init__(self, root: Widget, judge: Recorded | Static) -> None:
        self._root = root
        self._judge = judge
        self._widgets = list(root.walk())
        # Without it, each filter inside another would multiply the time.
        self._had: dict[tuple[Path, Widget], int | None] = {}
        # XPath starts above the root element.
        self.document = Widget("", children=[root])

    @cached_property
    def _order(self) -> dict[Widget, int]:
        return {widget: number for number, widget in enumerate((self.document, *self._widgets), -1)}

    def follow(self, path: Path, start: Hit | None = None) -> list[Hit]:
        """What the path leads to from a widget or from the document, in document order."""
        hits = [start or Hit(self.document)]
        for hop in path:
            hits = self.merged(self._hop(hop, hits))
        return [hit for hit in hits if hit.widget is not self.document]

    def merged(self, hits: Iterable[Hit]) -> list[Hit]:
        best: dict[Widget, Hit] = {}
        for hit in hits:
            if hit.widget not in best or hit.doubt < best[hit.widget].doubt:
                best[hit.widget] = hit
        if len(best) < 2:
            return list(best.values())
        return [best[widget] for widget in sorted(best, key=self._order.__getitem__)]

    def _hop(self, hop: Hop, hits: list[Hit]) -> Iterator[Hit]:
        if hop.axis is Axis.FOUND:
            yield from self._filtered(hits, hop, None)
            return
        candidates = self._candidates(hop)
        could_fit = None if candidates is self._widgets else set(candidates).__contains__
        for hit in hits if candidates else ():
            if hit.is_inside:
                continue
            for scope, widgets in self._reached(hop.axis, hit.widget, candidates):
                if reached := [
                    Hit(it, hit.doubt, hit.position) for it in filter(could_fit, widgets)
                ]:
                    yield from self._filtered(reached, hop, scope)

    def _candidates(self, hop: Hop) -> list[Widget]:
        """In document order. No other widget can pass the hop's filters."""
        return self._widgets

    def _reached(
        self, axis: Axis, widget: Widget, candidates: list[Widget]
    ) -> Iterator[tuple[Widget, Iterable[Widget]]]:
        """The lists in which positions are counted, each with the widget that it hangs from."""
        if widget is self.document and axis is Axis.DESCENDANT:
            yield widget, candidates
        elif widget is self.document and axis is Axis.ANYWHERE:
            parents = (widget if it is self._root else it.parent for it in candidates)
            yield from ((above, above.children) for above in dict.fromkeys(parents) if above)
        elif axis is Axis.ANYWHERE:
            yield from ((above, above.children) for above in widget.walk() if above.children)
        elif axis in (Axis.FOLLOWING_SIBLING, Axis.PRECEDING_SIBLING):
            if widget is not self._root and widget.parent is not None:
                siblings = widget.parent.children
                at = siblings.index(widget)
                is_after = axis is Axis.FOLLOWING_SIBLING
                yield widget.parent, siblings[at + 1 :] if is_after else siblings[:at][::-1]
        else:
            yield widget, self._along(axis, widget)

    def _along(self, axis: Axis, widget: Widget) -> Iterable[Widget]:
        match axis:
            case Axis.CHILD:
                return widget.children
            case Axis.DESCENDANT:
                return islice(widget.walk(), 1, None)
            case Axis.DESCENDANT_OR_SELF:
                return widget.walk()
            case Axis.FOLLOWING:
                return self._widgets[self._order[widget] + len(list(widget.walk())) :]
        lineage = [above for above in widget.lineage() if above in self._order]
        if axis is Axis.PRECEDING:
            before = self._widgets[: max(self._order[widget], 0)]
            return [other for other in reversed(before) if other not in lineage]
        spans = {Axis.SELF: slice(1), Axis.PARENT: slice(1, 2), Axis.ANCESTOR: slice(1, None)}
        return lineage[spans.get(axis, slice(None))]

    def _filtered(self, hits: list[Hit], hop: Hop, scope: Widget | None) -> list[Hit]:
        for item in hop.filters:
            if isinstance(item, Position):
                hits = list(pick(hits, item.index, scope))
            else:
                hits = [
                    hit.doubted(doubt) if doubt else hit
                    for hit in hits
                    if (doubt := self._doubt(item, hit.widget, hop)) is not None
                ]
        return hits

    def _doubt(self, condition: Condition, widget: Widget, hop: Hop) -> int | None:
        match condition:
            case Compare():
                return self._compared(condition, widget, hop)
            case AnyOf(parts):
                return least(self._doubt(part, widget, hop) for part in parts)
            case AllOf(parts):
                total = 0
                for part in parts:
                    if (doubt := self._doubt(part, widget, hop)) is None:
                        return None
                    total += doubt
                return total
            case Not(part):
                can_tell = all(map(self._judge.knows, required((part,), deep=True)))
                return None if can_tell and self._doubt(part, widget, hop) == 0 else 0
            case Has(path):
                if (path, widget) not in self._had:
                    hits = self.follow(path, Hit(widget))
                    self._had[path, widget] = least(hit.doubt for hit in hits)
                return self._had[path, widget]

    def _compared(self, compare: Compare, widget: Widget, hop: Hop) -> int | None:
        return self._judge.doubt(widget, compare)


class TolerantSearch(Search):
    """For trees read from source, which lack the decor, the data and some of the levels."""

    @cached_property
    def _census(self) -> Census:
        return Census(self._widgets)

    def _candidates(self, hop: Hop) -> list[Widget]:
        return self._census.candidates(hop.leading)

    def follow(self, path: Path, start: Hit | None = None) -> list[Hit]:
        if (
            path
            and _names(path[-1], ID)
            and path[-1].axis is not Axis.FOUND
            and not self._candidates(path[-1])
        ):
            return []  # as on nearly every screen
        hits = [start or Hit(self.document)]
        is_absolute = start is None and bool(path) and _starts_at_the_top(path[0])
        left_out: int | None = 0  # the doubt of passing over the hops so far
        for number, hop in enumerate(path):
            rest = path[number + 1 :]
            found = [*self._hop(hop, hits), *self._inside(hop, hits)]
            if hop.axis is Axis.CHILD and number:
                found += self._shifted(hop, hits, is_last=not rest)
            if number and start is None and left_out is not None and hop.axis in _DOWNWARD:
                found += self._afresh(hop, left_out, is_absolute, is_last=not rest)
            hits = self.merged(found)
            if left_out is not None:
                left_out = left_out + _weight(hop, number) if hop.axis in _DOWNWARD else None
        return [hit for hit in hits if hit.widget is not self.document]

    def _compared(self, compare: Compare, widget: Widget, hop: Hop) -> int | None:
        doubt = self._judge.doubt(widget, compare)
        if compare.attribute == CLASS:
            # A path's class is often a version out, and the name beside it says more.
            is_loose = hop.axis is Axis.CHILD and _is_same_kind(widget, compare)
            if doubt is None and (is_loose or _names(hop, ID)):
                return MISNAMED
        elif doubt is not None and doubt >= GUESS and compare.attribute != ID and _names(hop, ID):
            return doubt - GUESS + SHIFTED  # the id finds the widget, and the text only its row
        return doubt

    def _shifted(self, hop: Hop, hits: Sequence[Hit], is_last: bool) -> Iterator[Hit]:
        """The tree has a level or two that the path lacks, or lacks this one."""
        level = [hit for hit in hits if not hit.is_inside]
        if not is_last and all(map(_asks_for_frame, required(hop.filters, deep=True))):
            known = (hit for hit in level if hit.widget.children)
            yield from (hit.doubted(SHIFTED + _skew(hop)) for hit in known)
        for _ in range(2):
            level = [
                Hit(child, hit.doubt + SHIFTED, hit.position)
                for hit in level
                for child in hit.widget.children
                if _is_frame(child)
            ]
            yield from self._hop(hop, level)

    def _afresh(self, hop: Hop, left_out: int, is_absolute: bool, is_last: bool) -> Iterator[Hit]:
        """Align the rest of the path anywhere in the tree, since its start may lie above it."""
        is_named = _names(hop, ID, TEXT, DESCRIPTION)
        if is_named or (is_absolute and not is_last):
            for hit in self._hop(Hop(Axis.ANYWHERE, hop.filters), [Hit(self.document)]):
                if hit.doubt < GUESS:
                    yield hit.doubted(left_out)

    def _inside(self, hop: Hop, hits: Sequence[Hit]) -> Iterator[Hit]:
        """The widget sought may be one of those that an open widget is given at run time."""
        if hop.axis not in _DOWNWARD or _names(hop, ID):
            return
        asked = next((item.index for item in hop.filters if isinstance(item, Position)), None)
        for hit in hits:
            if hit.is_inside:
                yield hit
            elif hit.widget.is_open and hop.filters:
                doubt = GUESS + _INSIDE if hit.widget.children else MISNAMED
                yield Hit(hit.widget, hit.doubt + doubt, asked, is_inside=True)
            elif hop.axis is not Axis.CHILD and _names(hop, TEXT, DESCRIPTION):
                is_top = hit.widget is self.document
                unread = (w for w in self._census.unread if is_top or hit.widget in w.lineage())
                yield from (Hit(w, hit.doubt + GUESS + _INSIDE, is_inside=True) for w in unread)


def _names(hop: Hop, *attributes: str) -> bool:
    return not hop.compared.isdisjoint(attributes)


def _starts_at_the_top(hop: Hop) -> bool:
    return hop.axis is Axis.CHILD or Compare(CLASS, Op.EQUALS, DUMP_ROOT) in hop.filters


def _weight(hop: Hop, number: int) -> int:
    """The doubt of leaving this hop out of an alignment."""
    if _names(hop, ID, TEXT, DESCRIPTION) or any(isinstance(f, Has) for f in hop.filters):
        return GUESS
    if not all(_asks_for_frame(c) or c.value == DUMP_ROOT for c in required(hop.filters)):
        return _INSIDE + _skew(hop)  # a list or the like is a landmark, not decor
    return (1 if number < _DECOR_LEVELS else SHIFTED) + _skew(hop)


def _skew(hop: Hop) -> int:
    """A position past the first picks something out, so it is not lightly ignored."""
    return MISNAMED * any(isinstance(item, Position) and item.index for item in hop.filters)


def _is_same_kind(widget: Widget, compare: Compare) -> bool:
    if widget.role is Role.LIST:
        return guess_view_class(compare.value).role is Role.LIST
    return _is_frame(widget) and _asks_for_frame(compare)


def _is_frame(widget: Widget) -> bool:
    return widget.role in (Role.CONTAINER, Role.ROW) and bool(widget.children)


def _asks_for_frame(compare: Compare) -> bool:
    return compare.attribute == CLASS and compare.value.endswith(
        ("Layout", "LayoutCompat", ".ViewGroup", ".View", "ScrollView", "CardView", "ComposeView")
    )
