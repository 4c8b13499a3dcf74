"""Every way into a screen, from code and from resources."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from atg.link.code import Site
from atg.link.effects import vocabulary as words
from atg.link.screens.reading import target_of
from atg.link.transitions.activities import ActivityOpenings
from atg.link.transitions.declared import Declared
from atg.link.transitions.links import Link, Opening
from atg.link.transitions.occasions import goes_back, is_in_listener, needs_gesture
from atg.link.transitions.owners import Owners
from atg.link.transitions.parts import PartOpenings
from atg.model import Screen, ScreenKind, Transition, TransitionKind
from atg.source.facts import Assign, Variable

if TYPE_CHECKING:
    from atg.app import App

# A tile's service answers only a tap outside the app.
_OUTSIDE = re.compile(r".*((?<!Tile)Service|Receiver|Application|ActivityLifecycleCallbacks)")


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

    def is_started_from_outside(self, activity: Screen) -> bool:
        """Whether a service, a receiver, the application or a PendingIntent starts it."""
        paths = (it.path for it in self._activities.of(activity))
        starts = (path for path in paths if words.STARTS_ACTIVITY.fullmatch(path[-1].name))
        bases = (base for path in starts for base in self._app.code.library_bases(path[0].owner))
        return any(map(_OUTSIDE.fullmatch, bases)) or self._activities.is_fired(activity)

    def _links(self, target: Screen) -> Iterator[Link]:
        if "#" in target.name:
            yield from self._built(target)
            return
        if target.kind is ScreenKind.COMPOSABLE and not self._app.code.class_named(target.name):
            yield from self._composed(target)
            return
        if target.kind is ScreenKind.ACTIVITY:
            yield from self._attributed(self._activities.of(target), target)
            yield from self.declared.searches(target)
        else:
            for site in self.parts.of_class(target):
                containers = self.parts.containers(site)
                for container in containers:
                    yield Link(Transition(container, target, place=site.place, is_automatic=True))
                yield from self._attributed([] if containers else self._showings(site), target)
        yield from self.declared.in_resources(target)
        yield from self._navigated(target)

    def _built(self, target: Screen) -> Iterator[Link]:
        """A dialog, menu or drawer with no class of its own."""
        screens = self._app.screens
        if origin := screens.origin(target):
            calls = origin.context.calls[-1:]
            openings = [Opening((*calls, origin.site))] if calls else self._showings(origin.site)
            yield from self._attributed(openings, target)
            return
        holder = screens.owner(target)
        if place := target.place or holder.place:
            yield Link(
                Transition(holder, target, place=place),
                is_trigger=lambda widget: screens.popup_of(widget) == target,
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
                    link = self._link(screen, target, path)
                    yield link._replace(made=opening.made, start=opening.path[start])
                # What is put into a new object is opened by whoever uses that object.
                if owners or not self._app.code.constructed_by(opening.path[start]):
                    break

    def _link(self, source: Screen, target: Screen, path: tuple[Site, ...]) -> Link:
        code = self._app.code
        is_return = target.kind is ScreenKind.ACTIVITY and goes_back(code, path)
        transition = Transition(
            source,
            target,
            TransitionKind.RETURN if is_return else TransitionKind.LAUNCH,
            place=next(filter(is_in_listener, reversed(path)), path[0]).place,
            is_automatic=not is_return and not needs_gesture(code, path),
        )
        return Link(transition, path)

    def _showings(self, made: Site) -> list[Opening]:
        """Where a dialog is shown, if a field keeps it until then, or else where it is made."""
        code = self._app.code
        holders = (site for site in made.lineage() if isinstance(site.node, (Assign, Variable)))
        holder = next(holders, None)
        field = holder and (holder if holder.is_field else code.declaration(target_of(holder)))
        is_kept = field and field.is_field and holder and holder.method is made.method
        shows = [call for call in code.calls_on(made) if call.name == "show"] if is_kept else []
        return [Opening((site,)) for site in shows or [made]]
