"""The routes of Compose navigation."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from atg.holes import could_equal, is_blank
from atg.link.code import Context, Site, Value
from atg.link.screens.compose import DESTINATIONS
from atg.model import HOLE, Screen
from atg.source.facts import Call, ClassLiteral, simple_name

if TYPE_CHECKING:
    from atg.app import App

Key = str | Site  # a route's pattern, or the class or constant that stands for it


class Route(NamedTuple):
    call: Site
    keys: list[Key]
    screens: list[Screen]


class Routes:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code

    @cached_property
    def all(self) -> list[Route]:
        routes = [
            Route(call, self._declared(call, 0), [screen])
            for call in self._code.calls(*DESTINATIONS)
            if (screen := self._app.screens.of_site(call))
        ]
        for call in self._code.calls("navigation") if routes else []:
            starts = self.keys(call.arg(0, "startDestination"), Context())
            routes.append(Route(call, self._declared(call, 1), _screens_at(starts, routes)))
        return routes

    def _declared(self, call: Site, position: int) -> list[Key]:
        written = call.node.type_args if isinstance(call.node, Call) else ()
        typed = [self._code.find_class(name, call) or simple_name(name) for name in written]
        return typed or self.keys(call.arg(position, "route"), Context())

    def keys(self, site: Site | None, context: Context) -> list[Key]:
        return [key for value in self._code.values(site, context) for key in self.keys_of(value)]

    def keys_of(self, value: Value) -> list[Key]:
        made = value.site
        if value.text is not None:
            pattern = re.sub(r"\{\w*\}", HOLE, value.text.partition("?")[0])
            return [] if is_blank(pattern) else [pattern]
        if made.name == "name" and made.receiver:
            return [made.receiver.name]
        if made.parent and made.parent.is_field and "enum" in made.parent.modifiers:
            return [made.parent.name]
        if isinstance(value.node, ClassLiteral):
            return [*filter(None, [self._code.find_class(value.node.type, made)])]
        return [*filter(None, [self._code.class_of(made)])]

    def screens_at(self, keys: list[Key]) -> list[Screen]:
        return _screens_at(keys, self.all)

    def reached_by(self, site: Site | None, context: Context) -> list[Screen]:
        return self.screens_at(self.keys(site, context)) if self.all else []

    def around(self, site: Site) -> Screen | None:
        """The destination whose content holds this code."""
        calls = (call for call in site.lineage() if call.name in DESTINATIONS and call is not site)
        return next(filter(None, map(self._app.screens.of_site, calls)), None)


def _screens_at(keys: list[Key], routes: list[Route]) -> list[Screen]:
    found: list[Screen] = []
    for key in keys:
        same = [route for route in routes if key in route.keys]
        alike = (route for route in routes if any(_fits(key, own) for own in route.keys))
        found += (screen for route in same or alike for screen in route.screens)
    return list(dict.fromkeys(found))


def _fits(key: Key, declared: Key) -> bool:
    if not isinstance(key, str) or not isinstance(declared, str):
        return False
    parts, own = key.split("/"), declared.split("/")
    if len(parts) == len(own):
        return all(map(could_equal, parts, own))
    return key.endswith(HOLE) and could_equal(key, declared)
