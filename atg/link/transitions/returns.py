"""Where Back, Up and `finish` lead."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from atg.link.code import Site
from atg.link.effects.outcomes import operands
from atg.link.transitions.links import Link
from atg.model import Screen, ScreenKind, Transition, TransitionKind
from atg.source.facts import Block, Call, Lambda, Method

if TYPE_CHECKING:
    from atg.app import App

_FINISHES = re.compile(r"finish(Affinity|AfterTransition|AndRemoveTask)?|supportFinish\w+")
_CLEARS = re.compile(r"FLAG_ACTIVITY_CLEAR_(TASK|TOP)")


class Returns:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._declared = app.project.manifest.activities

    def between_activities(self, launches: Iterable[Link]) -> Iterator[Transition]:
        """From each activity to those that may lie below it, and to its declared parent."""
        below: dict[Screen, list[Transition]] = {}
        replaced: dict[Screen, list[Screen]] = {}
        launchers = self._app.screens.launchers()
        for link in launches:
            launch = link.transition
            if launch.kind is TransitionKind.RETURN or self._clears_stack(link):
                continue
            if not self._ends_source(link):
                below.setdefault(launch.target, []).append(reverse(launch))
            elif launch.source not in launchers:
                replaced.setdefault(launch.target, []).append(launch.source)
        for activity in dict.fromkeys([*below, *replaced]):
            # An activity that takes another's place returns to where that one would have.
            for earlier in [activity, *replaced.get(activity, [])]:
                ways = (way for way in below.get(earlier, []) if way.target != activity)
                yield from (replace(way, source=activity) for way in ways)
        yield from self._to_parents()

    def _to_parents(self) -> Iterator[Transition]:
        intents = self._app.effects.navigation.intents
        for activity in self._declared.values():
            for child in intents.called(activity.name):
                for parent in intents.called(activity.parent or ""):
                    yield Transition(child, parent, TransitionKind.RETURN, place=activity.place)

    def _ends_source(self, link: Link) -> bool:
        source = self._declared.get(link.transition.source.name)
        return bool(source and source.has_no_history) or any(map(_is_beside_finish, link.path))

    def _clears_stack(self, link: Link) -> bool:
        flags = (
            site.name
            for use in (self._code.calls_on(link.made) if link.made else [])
            for operand in operands(use)
            for site in operand.walk()
        )
        return any(map(_CLEARS.fullmatch, flags))

    def is_stacked(self, link: Link) -> bool:
        """Whether the source of a fragment, dialog or the like comes back when that is left."""
        transition = link.transition
        if transition.target.is_overlay:
            return True
        if transition.source.kind is ScreenKind.ACTIVITY:
            return False
        if any(site.name.startswith("navigate") for site in link.path):
            return True
        if transition.is_automatic:
            return False
        methods = filter(None, (site.method for site in link.path))
        words = ("addToBackStack", "navigate")
        return any(self._code.sites_under(method, word) for method in methods for word in words)


def reverse(transition: Transition) -> Transition:
    source: Screen = transition.target
    return replace(
        transition,
        source=source,
        target=transition.source,
        kind=TransitionKind.RETURN,
        trigger=None,
        is_automatic=False,
    )


def _is_beside_finish(site: Site) -> bool:
    """Whether `finish()` runs whenever this code does."""
    for scope in site.lineage():
        if isinstance(scope.node, (Lambda, Method)) and not scope.is_kotlin:
            return False
        if isinstance(scope.node, Method):
            return False
        calls = (s for s in scope.children if isinstance(s.node, Call))
        if isinstance(scope.node, Block) and any(_FINISHES.fullmatch(s.name) for s in calls):
            return True
    return False
