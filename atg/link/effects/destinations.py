"""The destinations of the Navigation library's graphs, and the calls that go to them."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from atg.inflate.navigation import Destination, NavGraph, read_navigation
from atg.link.code import Value
from atg.model import Screen
from atg.source.facts import Call, Res, dotted
from atg.words import pascal_case

if TYPE_CHECKING:
    from atg.app import App


class Destinations:
    def __init__(self, app: App) -> None:
        self._app = app

    @cached_property
    def graphs(self) -> dict[str, NavGraph]:
        resources = self._app.project.resources
        read = {name: read_navigation(resources, name) for name in resources.names("navigation")}
        return {name: graph for name, graph in read.items() if graph}

    def screen(self, destination: Destination | None) -> Screen | None:
        return self.screen_named(destination.cls if destination else None)

    def screen_named(self, name: str | None) -> Screen | None:
        """The screen of a class as XML writes it."""
        if name and name.startswith("."):
            name = self._app.project.manifest.package + name
        return self._app.screens.of_class(name.replace("$", ".")) if name else None

    @cached_property
    def ways(self) -> dict[str, list[Destination | None]]:
        """Where each action's or destination's id leads. None is back."""
        ways: dict[str, list[Destination | None]] = {}
        for graph in self.graphs.values():
            for node in graph.destinations:
                if node.id:
                    ways.setdefault(node.id, []).append(graph.target(node.id))
                for action in node.actions:
                    target = graph.target(action.destination) if action.destination else None
                    if action.id and (target or not action.destination):
                        ways.setdefault(action.id, []).append(target)
        return ways

    def reached_by(self, value: Value) -> list[Destination | None]:
        """Where an id, or the directions that Safe Args makes of an action, lead."""
        if isinstance(value.node, Res):
            return self.ways.get(value.node.name, [])
        if not isinstance(value.node, Call):
            return []
        if value.site.name == "ActionOnlyNavDirections":
            ids = self._app.code.values(value.site.arg(0), value.context)
            return [way for id in ids if isinstance(id.node, Res) for way in self.reached_by(id)]
        holder = dotted(value.node.receiver) or "Directions"
        id = self._directions.get(value.site.name) if holder.endswith("Directions") else None
        return self.ways[id] if id else []

    @cached_property
    def _directions(self) -> dict[str, str]:
        return {directions_name(id): id for id in self.ways}


def directions_name(id: str) -> str:
    """The method that Safe Args generates for an action."""
    joined = pascal_case(id)
    return joined[:1].lower() + joined[1:]
