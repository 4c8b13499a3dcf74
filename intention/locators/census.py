"""A static tree's widgets by what they may answer to, so that a search need not judge them all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from atg.catalog.widgets import ids_of
from atg.model import HOLE, Role, Widget
from intention.locators.query import DESCRIPTION, EXACT, ID, TEXT, Compare


class Census:
    def __init__(self, widgets: list[Widget]) -> None:
        self._widgets = widgets

    def candidates(self, compares: Sequence[Compare]) -> list[Widget]:
        """In document order. None that is left out could pass these comparisons."""
        for it in compares:
            if it.attribute == ID and it.op in EXACT and HOLE not in it.value:
                return self._named(it.value)
        is_labelled = any(it.attribute in (TEXT, DESCRIPTION) and it.value for it in compares)
        return self._labelled if is_labelled else self._widgets

    def _named(self, full: str) -> list[Widget]:
        name, (whole, starts) = full.rpartition(":id/")[2], self._names
        numbers = {*whole.get(name, ()), *whole.get(full, ())}
        numbers.update(n for start in starts if name.startswith(start) for n in starts[start])
        return [self._widgets[number] for number in sorted(numbers)]

    @cached_property
    def _names(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """Positions by whole id or description, and by the start of an id that code completes."""
        whole: dict[str, list[int]] = {}
        starts: dict[str, list[int]] = {}
        for number, widget in enumerate(self._widgets):
            for name in ids_of(widget):
                start, hole, _ = name.partition(HOLE)
                (starts if hole else whole).setdefault(start, []).append(number)
            if widget.description:
                whole.setdefault(widget.description, []).append(number)
        return whole, starts

    @cached_property
    def _labelled(self) -> list[Widget]:
        unset = (None, None, None, ())
        return [
            w for w in self._widgets if (w.text, w.description, w.hint, w.other_labels) != unset
        ]

    @cached_property
    def unread(self) -> list[Widget]:
        """Those that show texts which no widget of the tree has."""
        return [
            it
            for it in self._widgets
            if it.role is Role.WEB or (it.role is Role.LIST and not it.children)
        ]
