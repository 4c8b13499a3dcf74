"""The graph as coverage counts it: one transition for each screen that opens another."""

from collections.abc import Sequence

from atg.app import App
from atg.model import Origin, Screen, Transition, TransitionKind
from intention.walk.ways import Ways

Pair = tuple[Screen, Screen]


class Atlas:
    def __init__(
        self, app: App, screens: Sequence[Screen], transitions: Sequence[Transition]
    ) -> None:
        self.app = app
        self.screens = screens
        self._known = set(screens)
        self.launches: dict[Pair, Transition] = {}
        self.returns: dict[Pair, Transition] = {}
        for it in sorted(transitions, key=_weakness):
            if it.source != it.target:
                kept = self.launches if it.kind is TransitionKind.LAUNCH else self.returns
                kept.setdefault((it.source, it.target), it)
        self.launches = dict(sorted(self.launches.items()))
        unstated = [it for it in self.launches.values() if it.origin is not Origin.STATIC]
        observed = [it for it in unstated if it.origin is Origin.OBSERVED]
        self.ways = Ways(app, observed, most_searched=len(screens))
        self.likely_ways = Ways(app, unstated, most_searched=len(screens))

    def __contains__(self, screen: object) -> bool:
        return screen in self._known

    @property
    def counted(self) -> list[Pair]:
        """A predicted transition may not exist, so no test is asked to take it."""
        return [pair for pair, it in self.launches.items() if it.origin is not Origin.PREDICTED]


def _weakness(transition: Transition) -> tuple[bool, bool]:
    return transition.origin is Origin.PREDICTED, transition.trigger is None
