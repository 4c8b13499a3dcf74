"""What a screen's own code and resources lead to, read forward from the screen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import Context, Site
from atg.link.effects import vocabulary as words
from atg.link.effects.trace import Found, Frame
from atg.link.transitions.entries import Entries
from atg.model import CONTENT, Screen, ScreenKind
from atg.source.facts import Case
from atg.source.resources import name_in

if TYPE_CHECKING:
    from atg.app import App


class Contents:
    def __init__(self, app: App, entries: Entries) -> None:
        self._app = app
        self._code = app.code
        self._entries = entries
        self._navigation = app.effects.navigation

    def shown_by(self, screen: Screen) -> list[Screen]:
        """The fragments and composables that come up with no gesture."""
        found = [*self._in_tree(screen), *self._composed(screen)]
        if cls := self._code.class_named(screen.name):
            methods = (m for name in words.LIFECYCLE for m in self._code.methods(cls, name)[:1])
            starts = [Frame(method, Context(this=cls)) for method in methods]
            found += _opened(self._app.effects.trace_fragments(starts))
        drawers = (p for p in self._app.screens.popups(screen) if p.kind is ScreenKind.DRAWER)
        hidden = {screen, *(part for drawer in drawers for part in self._in_tree(drawer))}
        return [it for it in dict.fromkeys(found) if it.kind in CONTENT and it not in hidden]

    def started_by(self, screen: Screen) -> list[Screen]:
        cls = self._code.class_named(screen.name)
        starts = [Frame(it, Context(this=cls)) for it in cls.parts("methods")] if cls else []
        opened = dict.fromkeys(_opened(self._app.effects.trace(starts)))
        return [it for it in opened if it.kind is ScreenKind.ACTIVITY]

    def _in_tree(self, screen: Screen) -> Iterator[Screen]:
        destinations = self._navigation.destinations
        for widget in self._app.screens.tree(screen).walk():
            if not (widget.resource or "").startswith("xml/"):  # a preference names its target
                graph = destinations.graphs.get(name_in(widget.attributes.get("navGraph")) or "")
                start = destinations.screen(graph.start) if graph else None
                named = destinations.screen_named(widget.attributes.get("fragment"))
                yield from filter(None, (start, named))
        for name, graph in destinations.graphs.items():
            uses = self._code.resource_uses("navigation", name)
            if any(self._runs_for(screen, use) for use in uses):
                yield from filter(None, [destinations.screen(graph.start)])

    def _composed(self, screen: Screen) -> Iterator[Screen]:
        return (start for host, start in self._entries.parts.starts if self._runs_for(screen, host))

    def _runs_for(self, screen: Screen, site: Site) -> bool:
        return any(owner.screen == screen for owner in self._entries.owners.of(site))


def _opened(found: list[Found]) -> list[Screen]:
    """The screens that a trace opened, those of a default case first."""
    ordered = sorted(found, key=lambda it: sum(map(_is_in_labelled_case, it.path)))
    return [it.outcome.screen for it in ordered if it.outcome.screen]


def _is_in_labelled_case(site: Site) -> bool:
    case = site.within(Case)
    return bool(case and case.parts("labels"))
