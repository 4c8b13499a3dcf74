"""The shortest way to a screen or through a transition, in words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from atg.model import Origin, Screen
from intention.rules.phrases import directions, screen_name
from intention.walk.ways import Way

from .atlas import Atlas, Pair

NO_ROUTE = "No way there was found in the source"


@dataclass(frozen=True, slots=True)
class Leg:
    source: Screen | None  # None for the start
    target: Screen
    words: str  # empty where the app goes on by itself


def in_words(route: Sequence[Leg]) -> str:
    return ", then ".join(leg.words for leg in route if leg.words) or NO_ROUTE


class Routes:
    def __init__(self, atlas: Atlas, reached: Collection[Screen]) -> None:
        self._atlas = atlas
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
        """Empty if there is none. Predicted transitions are a last resort."""
        for ways in (self._atlas.ways, self._atlas.likely_ways):
            for starts, opening in self._starts:
                if (route := ways.route(starts, [screen])) is not None:
                    first = route[0].source if route else screen
                    start = Leg(None, first, opening.format(screen_name(self._app, first)))
                    return [start, *map(self._leg, route)]
        return []

    def _word(self, way: Way) -> Leg:
        words = directions(self._app, self._atlas.likely_ways, [way], [way.source])
        if way.transition and way.transition.origin is Origin.PREDICTED:
            words += " (predicted)"
        return Leg(way.source, way.target, words)
