"""The transitions that resources and the manifest declare."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from atg.inflate.navigation import Destination, NavGraph
from atg.link.effects import vocabulary as words
from atg.link.effects.intents import is_private
from atg.link.screens.pages import reads_defaults
from atg.link.transitions.links import Link
from atg.link.transitions.owners import Owners
from atg.model import Place, Screen, ScreenKind, Transition, Widget
from atg.source.files import Element, attributes_of, line_of

if TYPE_CHECKING:
    from atg.app import App

_SEARCH = "android.intent.action.SEARCH"


class Declared:
    def __init__(self, app: App, owners: Owners) -> None:
        self._app = app
        self._owners = owners
        self._resources = app.project.resources
        self._destinations = app.effects.navigation.destinations
        self._intents = app.effects.navigation.intents

    def users(self, resource: str) -> list[Screen]:
        uses = (use for use in self._owners.uses_of(resource) if not reads_defaults(use))
        return list(dict.fromkeys(owner.screen for use in uses for owner in self._owners.of(use)))

    def in_resources(self, target: Screen) -> Iterator[Link]:
        """A layout's <fragment>, and the fragment or intent of a preference or a header."""
        filters = self._intents.filters(target.name)
        actions = [action for found in filters for action in found.actions if is_private(action)]
        names = [name.rpartition(".")[2] for name in (target.name, *actions)]
        resources = dict.fromkeys(r for name in names for r in self._resources.containing(name))
        for resource in resources:
            for file, element, screen in self._targets_in(resource):
                if screen == target:
                    yield from self._links(resource, file, element, target)

    def _links(self, resource: str, file: str, element: Element, target: Screen) -> Iterator[Link]:
        row = element.getparent() if element.tag == "intent" else element
        place = Place(file, line_of(element if row is None else row))
        is_automatic = resource.startswith("layout/")
        for source in self.users(resource):
            transition = Transition(source, target, place=place, is_automatic=is_automatic)
            yield Link(transition, is_trigger=None if is_automatic else _declared_at(place))

    def _targets_in(self, resource: str) -> Iterator[tuple[str, Element, Screen]]:
        kind, _, name = resource.partition("/")
        for file, root in self._resources.documents(kind, name) if kind in _KINDS else []:
            for element in root.iter():
                yield from ((file, element, screen) for screen in self._named_by(element))

    def _named_by(self, element: Element) -> list[Screen]:
        given = attributes_of(element)
        if element.tag == "intent":
            if name := self._resources.text(given.get("targetClass")):
                return self._intents.called(name)
            action = self._resources.text(given.get("action"))
            return self._intents.answering(action, given.get("data")) if action else []
        is_holder = element.tag == "fragment" or str(element.tag).endswith("FragmentContainerView")
        name = given.get("name") or given.get("class") if is_holder else given.get("fragment")
        screen = self._destinations.screen_named(name)
        return [screen] if screen else []

    def nodes(self, target: Screen) -> Iterator[tuple[str, NavGraph, Destination]]:
        """Where Navigation graphs declare a screen."""
        last = target.name.rpartition(".")[2]
        for name, graph in self._destinations.graphs.items():
            for node in graph.destinations:
                if (node.cls or "").endswith(last) and self._destinations.screen(node) == target:
                    yield f"navigation/{name}", graph, node

    def ids_into(self, node: Destination) -> list[str]:
        return [id for id, ways in self._destinations.ways.items() if node in ways]

    def in_graphs(self, target: Screen, used: set[str]) -> Iterator[Link]:
        """Start destinations, menu items of a destination's id, and actions not `used` in code."""
        for resource, graph, node in self.nodes(target):
            ids = self.ids_into(node)
            if graph.start == node:
                for host in self.graph_hosts(resource):
                    yield Link(Transition(host, target, place=node.place, is_automatic=True))
            for id in ids:
                menus = [r for r in self._resources.naming_id(id) if r.startswith("menu/")]
                for source in dict.fromkeys(s for menu in menus for s in self.users(menu)):
                    yield Link(Transition(source, target, place=node.place), is_trigger=_keyed(id))
            for origin in graph.destinations:
                unused = (a for a in origin.actions if a.id in ids and a.id not in used)
                if (action := next(unused, None)) and (shown := self._destinations.screen(origin)):
                    yield Link(Transition(shown, target, place=action.place))

    def graph_hosts(self, resource: str) -> list[Screen]:
        """The screens whose NavHostFragment is given this very graph."""
        name = resource.partition("/")[2]
        layouts = (r for r in self._resources.mentioning("navigation", name) if "layout/" in r)
        uses = self._app.code.resource_uses("navigation", name)
        hosts = [owner.screen for use in uses for owner in self._owners.of(use)]
        return hosts + [host for layout in layouts for host in self.users(layout)]

    def searches(self, target: Screen) -> Iterator[Link]:
        """The ways to an activity that answers the system's search dialog."""
        if not any(_SEARCH in found.actions for found in self._intents.filters(target.name)):
            return
        for call in self._app.code.calls(*words.SEARCHES):
            for owner in self._owners.of(call):
                if self._searches_in(owner.screen, target):
                    yield Link(Transition(owner.screen, target, place=call.place), owner.path)

    def _searches_in(self, source: Screen, target: Screen) -> bool:
        manifest = self._app.project.manifest
        own = manifest.activities.get(source.name) if source.kind is ScreenKind.ACTIVITY else None
        tables = [own.metadata] if own else [a.metadata for a in manifest.activities.values()]
        named = (t.get("android.app.default_searchable") for t in (*tables, manifest.metadata))
        return any(name and target.name.endswith(name) for name in named)


_KINDS = ("layout", "xml")


def _declared_at(place: Place) -> Callable[[Widget], bool]:
    return lambda widget: widget.place == place


def _keyed(id: str) -> Callable[[Widget], bool]:
    return lambda widget: id in (widget.key, widget.id)
