"""The screens of a Compose navigation graph."""

from __future__ import annotations

from functools import cache

from atg.link.code import Site, Value
from atg.link.screens.compose import DESTINATIONS, is_composable
from atg.link.screens.reading import Reader
from atg.model import Screen, ScreenKind
from atg.source.facts import Call, Lambda


class Destinations:
    """Each is named after the composable that its `composable(route) { }` block calls."""

    def __init__(self, reader: Reader) -> None:
        self._code = reader.code
        self.origins: dict[Screen, Value] = {}
        self.declared_by = cache(self._declared_by)

    def _declared_by(self, call: Site) -> Screen | None:
        block = call.arg(-1, "content") if call.name in DESTINATIONS and call.is_kotlin else None
        if block is None or not isinstance(block.node, Lambda):
            return None
        calls = (site for site in block.walk() if isinstance(site.node, Call))
        drawn = (site for site in calls if site.name[:1].isupper())
        functions = [f for site in drawn for f in self._code.targets(site) if is_composable(f)]
        named = [f for f in functions if f.name.endswith(("Screen", "Route", "Page"))] or functions
        if not named:
            return None
        screen = Screen(named[0].qualified, ScreenKind.COMPOSABLE, named[0].place)
        self.origins.setdefault(screen, Value(block))
        return screen

    def holding(self, site: Site) -> Screen | None:
        """The destination in whose block a site lies."""
        calls = (above.passed_to for above in site.lineage() if isinstance(above.node, Lambda))
        return next(filter(None, (self.declared_by(call) for call in calls if call)), None)

    def all(self) -> list[Screen]:
        return list(filter(None, map(self.declared_by, self._code.calls(*DESTINATIONS))))
