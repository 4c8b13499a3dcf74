"""Leads a widget of a dump back to the one that the app's source declares."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from atg import holes
from atg.app import App
from atg.catalog import ids_of
from atg.model import HOLE, Screen, ScreenKind, Widget

from .shots import Shot

_LEVELS = 3  # how far below a nameless container its named parts are looked for


class Declared(NamedTuple):
    screen: Screen
    widget: Widget


def _labels(widget: Widget) -> list[str]:
    labels = (widget.text, widget.description, widget.hint, *widget.other_labels)
    return [it.casefold() for it in labels if it and not holes.is_blank(it)]


def _shares_label(source: Widget, seen: Widget) -> bool:
    return any(holes.could_equal(a, b) for a in _labels(source) for b in _labels(seen))


def is_same(source: Widget, seen: Widget) -> bool:
    if source.id and seen.id:
        is_named = any(holes.could_equal(name, seen.id) for name in ids_of(source))
        # The rows of a menu or of the settings share their ids.
        is_fixed_row = source.key is not None and source.text not in (None, HOLE) and seen.text
        return is_named and (not is_fixed_row or _shares_label(source, seen))
    if _shares_label(source, seen):
        return True
    inner = {it.id for it in source.walk()} & {it.id for it in seen.walk()}
    return not source.id and not seen.id and source.cls == seen.cls and bool(inner - {None})


class Origins:
    def __init__(self, app: App) -> None:
        self._app = app

    def find(self, seen: Widget, shot: Shot, activity: Screen | None) -> Declared | None:
        """A container with no name of its own is found by a part that has one."""
        if self._app.is_empty:
            return None
        if seen.id or _labels(seen):
            return self._best(seen, shot, activity)
        for part in (it for it in seen.walk() if it.id):
            depth = list(part.lineage()).index(seen)
            found = self._best(part, shot, activity) if depth <= _LEVELS else None
            above = next(islice(found.widget.lineage(), depth, None), None) if found else None
            if found and above and is_same(above, seen):
                return Declared(found.screen, above)
        return None

    def _best(self, seen: Widget, shot: Shot, activity: Screen | None) -> Declared | None:
        """Of several, the one whose surroundings the dump shows. A tie settles nothing."""
        scores = {it: _likeness(it, seen, shot) for it in self._candidates(seen, activity)}
        top = [it for it, score in scores.items() if score == max(scores.values())]
        return top[0] if len({it.widget.place for it in top}) == 1 else None

    def _candidates(self, seen: Widget, activity: Screen | None) -> Iterator[Declared]:
        screens = self._app.screens
        label = seen.text or seen.description
        holders = screens.having(id=seen.id) if seen.id else []
        holders = holders or (screens.having(text=label) if label else [])
        for screen in holders:
            hosts = self._app.graph.hosts(screen)
            if activity is None or not hosts or activity in hosts:
                widgets = screens.tree(screen).walk()
                yield from (Declared(screen, it) for it in widgets if is_same(it, seen))


def _likeness(found: Declared, seen: Widget, shot: Shot) -> tuple[bool, bool, int, int]:
    tree = found.widget.root
    ids = {it.id for it in tree.walk() if it.id and it.place}
    above = {it.id for it in found.widget.lineage()} & {it.id for it in seen.lineage()}
    is_window = found.screen.kind in (ScreenKind.DIALOG, ScreenKind.MENU)
    return (
        is_window == (shot.window is not ScreenKind.ACTIVITY),
        _shares_label(found.widget, seen),
        len(above),
        2 * len(ids & shot.ids) - len(ids - shot.ids),
    )
