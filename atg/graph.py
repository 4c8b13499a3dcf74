"""The app's screens and the transitions between them, as its source states them.

`hosts`, `into` and `shown_with` read only the files that bear on one screen. They give
launches, and leave each trigger to `trigger`, since finding it costs more than the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from atg.errors import contained
from atg.link.transitions.causes import Causes, causes_of, is_chosen_by_library, is_run_at_start
from atg.link.transitions.contents import Contents
from atg.link.transitions.entries import Entries
from atg.link.transitions.links import Link
from atg.link.transitions.returns import Returns, reverse
from atg.model import Screen, ScreenKind, Transition, TransitionKind, Widget

if TYPE_CHECKING:
    from atg.app import App


class Graph:
    def __init__(self, app: App) -> None:
        self._app = app
        self._entries = Entries(app)
        self._contents = Contents(app, self._entries)
        self._returns = Returns(app)
        self._links = cache(self._find_links)
        self._shown = cache(self._contents.shown_by)
        self._from_outside = cache(self._entries.is_started_from_outside)
        self._hosts = cache(self._find_hosts)
        self._trigger = cache(self._find_trigger)

    def _find_links(self, screen: Screen) -> list[Link]:
        with self._contained(screen):
            return self._entries.of(screen)
        return []

    def into(self, screen: Screen) -> list[Transition]:
        found = (link.transition for link in self._links(screen))
        return [transition for transition in found if transition.kind is TransitionKind.LAUNCH]

    def shown_with(self, screen: Screen) -> list[Screen]:
        """The fragments and composables that a screen shows by itself, or as pages of a pager."""
        return self._shown(screen)

    def started_by(self, screen: Screen) -> list[Screen]:
        """The activities that the methods of a screen's own class start."""
        return self._contents.started_by(screen)

    def is_started_from_outside(self, activity: Screen) -> bool:
        """Whether something other than a screen, such as a service, may put it over any screen."""
        return self._from_outside(activity)

    def has_open_start(self) -> bool:
        """Whether some NavHost begins with a route that only the running app knows."""
        return self._entries.parts.has_open_start

    def hosts(self, screen: Screen) -> list[Screen]:
        """The activities in which a screen can appear, nearest first."""
        return self._hosts(screen)

    def _find_hosts(self, screen: Screen) -> list[Screen]:
        declared = self._entries.declared
        found = [screen]
        for part in found:
            if part.kind is not ScreenKind.ACTIVITY:
                graphs = (resource for resource, *_ in declared.nodes(part))
                holders = [host for graph in graphs for host in declared.graph_hosts(graph)]
                holders = holders or [transition.source for transition in self.into(part)]
                found += [holder for holder in dict.fromkeys(holders) if holder not in found]
        return [host for host in found if host.kind is ScreenKind.ACTIVITY]

    def trigger(self, transition: Transition) -> Widget | None:
        """The widget whose handler makes a launch."""
        with self._contained(transition.target):
            return transition.trigger or self._trigger(transition)
        return None

    def _find_trigger(self, transition: Transition) -> Widget | None:
        link = self._link_of(transition)
        if link is None or transition.is_automatic:
            return None
        if link.is_trigger:
            screens = self._app.screens
            shown = [transition.source, *screens.popups(transition.source)]
            widgets = (widget for screen in shown for widget in screens.tree(screen).walk())
            return next(filter(link.is_trigger, widgets), None)
        return next(filter(None, map(self._app.handlers.trigger_of, reversed(link.path))), None)

    def causes(self, transition: Transition) -> Causes | None:
        """What a launch waits for. None if it may happen by itself."""
        link = self._link_of(transition)
        return causes_of(self._app.code, link.start) if link and link.start else None

    def may_run_unasked(self, transition: Transition) -> bool:
        """Whether a launch that looks like a gesture's also has a caller that needs none."""
        link, code = self._link_of(transition), self._app.code
        path = link.path if link else ()
        return is_run_at_start(code, path) or is_chosen_by_library(code, path)

    def _link_of(self, transition: Transition) -> Link | None:
        links = self._links(transition.target)
        return next((link for link in links if link.transition == transition), None)

    def transitions(self, progress: Callable[[int, int], None] | None = None) -> list[Transition]:
        """Every launch with its trigger, and every return, at the level of any screen."""
        screens = self._app.screens.all()
        found = []
        for done, screen in enumerate(screens, 1):
            with self._contained(screen):
                links = self._links(screen)
                found += [replace(it, trigger=self.trigger(it)) for it, *_ in links]
                stacked = [] if screen.kind is ScreenKind.ACTIVITY else links
                found += [reverse(it.transition) for it in stacked if self._returns.is_stacked(it)]
            if progress:
                progress(done, len(screens))
        return _ordered(found + self._activity_returns)

    def _contained(self, screen: Screen) -> AbstractContextManager[None]:
        """A fault of ours costs only the ways into one screen."""
        loss = f"ways into {screen.name} are left out"
        return contained(self._app.project.problems.append, screen.file, loss)

    def activity_transitions(self, with_triggers: bool = True) -> list[Transition]:
        """One launch and one return at most for each pair of activities."""
        best: dict[tuple[Screen, Screen, TransitionKind], Transition] = {}
        for link, own in self._activity_launches:
            key = (link.transition.source, own.target, own.kind)
            kept = best.setdefault(key, link.transition)
            if with_triggers and kept.trigger is None and (trigger := self.trigger(own)):
                best[key] = replace(link.transition, trigger=trigger)
        for it in self._activity_returns:
            best.setdefault((it.source, it.target, it.kind), it)
        return _ordered(list(best.values()))

    @cached_property
    def _activity_launches(self) -> list[tuple[Link, Transition]]:
        """Each launch of an activity from each of its source's hosts, and as it was found."""
        names = self._app.project.manifest.activities
        activities = filter(None, map(self._app.screens.of_class, names))
        return [
            (link._replace(transition=replace(link.transition, source=host)), link.transition)
            for activity in activities
            for link in self._links(activity)
            for host in self.hosts(link.transition.source)
            if host != activity
        ]

    @cached_property
    def _activity_returns(self) -> list[Transition]:
        found = self._returns.between_activities(link for link, _ in self._activity_launches)
        return list({(it.source, it.target): it for it in found}.values())


def _ordered(transitions: list[Transition]) -> list[Transition]:
    def order(it: Transition) -> tuple[object, ...]:
        return it.source, it.kind is TransitionKind.RETURN, it.target, it.place

    return sorted(dict.fromkeys(transitions), key=order)
