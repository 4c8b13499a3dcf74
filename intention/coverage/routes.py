"""The shortest way to a screen or through a transition, in words."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from atg.model import CONTENT, Origin, Screen
from intention.rules.phrases import directions, screen_name
from intention.walk.ways import Way, Ways

from .atlas import Atlas, Pair

NO_ROUTE = "No way there was found in the source"


@dataclass(frozen=True, slots=True)
class Leg:
    source: Screen | None  # None for the start
    target: Screen
    words: str  # empty for a fragment that comes with its host


def in_words(route: Sequence[Leg]) -> str:
    return ", then ".join(leg.words for leg in route if leg.words) or NO_ROUTE


class Routes:
    def __init__(self, atlas: Atlas, reached: Collection[Screen], taken: Collection[Pair]) -> None:
        self._atlas = atlas
        self._taken = taken
        self._app = app = atlas.app
        exported = (it.name for it in app.project.manifest.activities.values() if it.is_exported)
        # Each way to begin, the most natural first.
        self._starts: list[tuple[Collection[Screen], str]] = [
            (app.screens.launchers(), "Start the app"),
            (reached, "Go to {} as the suite does"),
            (list(filter(None, map(app.screens.named, exported))), "Start {} by an intent"),
        ]
        self.to = cache(self._to)
        self._leg = cache(self._word)

    def through(self, pair: Pair) -> list[Leg]:
        source, target = pair
        before = self.to(source) or [Leg(None, source, f"Get to {screen_name(self._app, source)}")]
        return [*before, self._leg(Way(source, target, self._atlas.launches[pair]))]

    def _to(self, screen: Screen) -> list[Leg]:
        """Empty if there is none. Ways that are in doubt are used only where no others will do."""
        atlas = self._atlas
        tries: list[tuple[Ways, Callable[[Way], bool]]] = [
            (atlas.ways, self._is_plain),
            (atlas.ways, lambda way: way.target == screen or self._is_plain(way)),
            (atlas.ways, lambda _: True),
            (atlas.likely_ways, lambda _: True),
        ]
        for (starts, opening), (ways, is_allowed) in product(self._starts, tries):
            if (route := ways.route(starts, [screen], is_allowed)) is not None:
                first = route[0].source if route else screen
                start = Leg(None, first, opening.format(screen_name(self._app, first)))
                return [start, *map(self._leg, route)]
        return []

    def _is_plain(self, way: Way) -> bool:
        """Whether a tester can take it at will. What opens by itself mostly needs a rare state."""
        is_known = way.is_long_press or self._atlas.ways.trigger(way) is not None
        return is_known or _comes_along(way) or (way.source, way.target) in self._taken

    def _word(self, way: Way) -> Leg:
        words = directions(self._app, self._atlas.likely_ways, [way], [way.source])
        if way.transition and way.transition.origin is Origin.PREDICTED:
            words += " (predicted)"
        if way.is_automatic and not _comes_along(way):
            words = f"wait for {screen_name(self._app, way.target)}"
        return Leg(way.source, way.target, words)


def _comes_along(way: Way) -> bool:
    return way.is_automatic and way.target.kind in CONTENT
