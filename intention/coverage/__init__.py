"""Navigation coverage: which of the app's screens and transitions a suite's steps go through."""

from collections.abc import Sequence

from atg.app import App
from atg.model import Screen, Transition
from intention.model import Test

from .atlas import Atlas, Pair
from .routes import Routes
from .trails import Visit, trail_of


class Coverage:
    def __init__(
        self,
        app: App,
        screens: Sequence[Screen],
        transitions: Sequence[Transition],
        tests: Sequence[Test],
    ) -> None:
        self.atlas = Atlas(app, screens, transitions)
        self.trails: list[list[Visit]] = [trail_of(test, self.atlas) for test in tests]
        # The positions, in `tests`, of those that reach each screen and take each transition.
        self.reached: dict[Screen, list[int]] = {}
        self.taken: dict[Pair, list[int]] = {}
        for number, trail in enumerate(self.trails):
            shown = (it for visit in trail if visit.is_evident for it in visit.showing)
            for screen in dict.fromkeys(shown):
                self.reached.setdefault(screen, []).append(number)
            for pair in dict.fromkeys(pair for visit in trail for pair in visit.by):
                self.taken.setdefault(pair, []).append(number)
        self.routes = Routes(self.atlas, self.reached.keys(), self.taken.keys())
