"""Every way into a screen, from code and from resources."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from atg.link.transitions.activities import ActivityOpenings
from atg.link.transitions.declared import Declared
from atg.link.transitions.links import Link, Opening
from atg.link.transitions.owners import Owners, is_in_listener
from atg.link.transitions.parts import PartOpenings
from atg.model import Screen, ScreenKind, Transition

if TYPE_CHECKING:
    from atg.app import App


class Entries:
    def __init__(self, app: App) -> None:
        self._app = app
        self.owners = Owners(app)
        self.declared = Declared(app, self.owners)
        self.parts = PartOpenings(app)
        self._activities = ActivityOpenings(app)

    def of(self, target: Screen) -> list[Link]:
        links: dict[Transition, Link] = {}
        for link in self._links(target):
            if link.transition.source != target:
                links.setdefault(link.transition, link)
        return sorted(links.values(), key=lambda it: (it.transition.source, it.transition.place))

    def _links(self, target: Screen) -> Iterator[Link]:
        if "#" in target.name:
            yield from self._built(target)
            return
        if target.kind is ScreenKind.COMPOSABLE:
            yield from self._composed(target)
            return
        if target.kind is ScreenKind.ACTIVITY:
            yield from self._attributed(self._activities.of(target), target)
            yield from self.declared.searches(target)
        else:
            sites = self.parts.of_class(target)
            yield from self._attributed((Opening((site,)) for site in sites), target)
        yield from self.declared.in_resources(target)
        yield from self._navigated(target)

    def _built(self, target: Screen) -> Iterator[Link]:
        """A dialog, menu or drawer with no class of its own."""
        screens = self._app.screens
        if origin := screens.origin(target):
            yield from self._attributed(
                [Opening((*origin.context.calls[-1:], origin.site))], target
            )
            return
        holder = screens.owner(target)
        if place := target.place or holder.place:
            yield Link(
                Transition(holder, target, place=place),
                is_trigger=lambda widget: screens.popup_of(widget, holder) == target,
            )

    def _composed(self, target: Screen) -> Iterator[Link]:
        starts = (host for host, start in self.parts.starts if start == target)
        sites = [*self.parts.routed(target), *starts]
        yield from self._attributed((Opening((site,)) for site in sites), target)

    def _navigated(self, target: Screen) -> Iterator[Link]:
        ids = [
            id for *_, node in self.declared.nodes(target) for id in self.declared.ids_into(node)
        ]
        used = set()
        for id in dict.fromkeys(ids):
            for link in self._attributed(
                (Opening((s,)) for s in self.parts.navigations(id)), target
            ):
                used.add(id)
                yield link
        yield from self.declared.in_graphs(target, used)

    def _attributed(self, openings: Iterable[Opening], target: Screen) -> Iterator[Link]:
        """A link from each screen that runs one of these pieces of code."""
        for opening in openings:
            for start in range(len(opening.path)):
                owners = self.owners.of(opening.path[start], opening.family)
                for screen, climbed in owners:
                    path = (*climbed, *opening.path[start + 1 :])
                    listener = next(filter(is_in_listener, reversed(path)), None)
                    is_automatic = listener is None and not self.owners.needs_gesture(path[0])
                    place = (listener or path[0]).place
                    transition = Transition(screen, target, place=place, is_automatic=is_automatic)
                    yield Link(transition, path, opening.made)
                if owners:
                    break
