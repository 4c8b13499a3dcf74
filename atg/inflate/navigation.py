"""Navigation graphs, as plain data."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from atg.model import Place
from atg.source.files import Element, attributes_of, line_of
from atg.source.resources import Resources, name_in

_NOT_DESTINATIONS = ("action", "argument", "deepLink", "include")


class NavAction(Struct, frozen=True):
    id: str | None
    destination: str | None  # None where it only pops
    place: Place


class Destination(Struct, frozen=True):
    id: str | None
    kind: str  # fragment, dialog, activity, or navigation for a graph
    cls: str | None  # as written, so it may start with a dot
    label: str | None
    layout: str | None  # from tools:layout
    start: str | None  # a graph's start destination
    actions: tuple[NavAction, ...]  # a graph's are open to all that it holds
    place: Place


class NavGraph(Struct, frozen=True):
    destinations: tuple[Destination, ...]  # the graph itself, then all in it, included graphs too

    @property
    def start(self) -> Destination | None:
        return self._entered(self.destinations[0])

    def target(self, id: str) -> Destination | None:
        """The screen to which navigating by this action or destination leads."""
        actions = (action for node in self.destinations for action in node.actions)
        wanted = next((action.destination for action in actions if action.id == id), id)
        return self._entered(self._named(wanted))

    def _named(self, id: str | None) -> Destination | None:
        return next((node for node in self.destinations if id and node.id == id), None)

    def _entered(self, node: Destination | None) -> Destination | None:
        for _ in self.destinations:  # bounded, since start destinations can form a loop
            if node is None or node.kind != "navigation":
                return node
            node = self._named(node.start)
        return None


def read_navigation(resources: Resources, name: str) -> NavGraph | None:
    names = [name]
    destinations: list[Destination] = []
    for current in names:
        for file, root in resources.documents("navigation", current):
            destinations += _destinations(root, file, resources)
            included = (name_in(attributes_of(e).get("graph")) for e in root.iter("include"))
            names += [other for other in included if other and other not in names]
    return NavGraph(tuple(destinations)) if destinations else None


def _destinations(element: Element, file: str, resources: Resources) -> Iterator[Destination]:
    given = attributes_of(element)
    yield Destination(
        id=name_in(given.get("id")),
        kind=element.tag,
        cls=given.get("name"),
        label=resources.text(given.get("label")),
        layout=name_in(given.get("tools:layout")),
        start=name_in(given.get("startDestination")),
        actions=tuple(_action(action, file) for action in element.iterfind("action")),
        place=Place(file, line_of(element)),
    )
    for child in element:
        if child.tag not in _NOT_DESTINATIONS:
            yield from _destinations(child, file, resources)


def _action(element: Element, file: str) -> NavAction:
    given = attributes_of(element)
    return NavAction(
        id=name_in(given.get("id")),
        destination=name_in(given.get("destination")),
        place=Place(file, line_of(element)),
    )
