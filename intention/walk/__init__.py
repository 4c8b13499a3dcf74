"""The walk: follows a test through the app, and gives each step its evidence.

Each way of reading the steps so far is a path with a cost. The few cheapest are kept, so a later
step can settle what an earlier one meant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from atg.app import App
from atg.model import Event, ScreenKind
from intention.model import Action, Operation, Reach, Script, Step

from . import moves
from .finder import asked_texts, is_labelled
from .moves import Move
from .placing import COVERED, Placer, Placing
from .states import Layer, State

PATHS = 6
MARGIN = 1.5  # a reading this much dearer than the best is given up
SKIPPED = 0.4  # for believing that an optional step did not happen

_EVENTS = {Action.TAP: Event.TAP, Action.LONG_PRESS: Event.LONG_PRESS, Action.TYPE: Event.TEXT}
_HARMLESS = frozenset({"hide_keyboard", "orientation", "rotate", "background_app"})


@dataclass(frozen=True, slots=True)
class _Path:
    state: State
    cost: float = 0.0
    step: Step | None = None
    opener: int | None = None
    before: "_Path | None" = None

    def steps(self) -> list[Step]:
        paths, path = [], self
        while path.before is not None:
            paths.append(path)
            path = path.before
        steps: list[Step] = []
        for path in reversed(paths):
            assert path.step is not None
            path.step.opener = None if path.opener is None else steps[path.opener]
            steps.append(path.step)
        return steps


class Walker:
    """Walks the tests of one suite in their order."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._placer = Placer(app)
        self._handler = cache(app.handlers.of)
        self._left: dict[tuple[str, str | None], State] = {}

    def walk(self, script: Script) -> tuple[list[Step], list[Step]]:
        """The steps of the set-up and of the test itself."""
        paths = [_Path(state) for state in self._starts(script)]
        for index, operation in enumerate((*script.setup, *script.operations)):
            paths = _cheapest([new for old in paths for new in self._take(old, operation, index)])
        best = paths[0]
        layers = tuple(replace(layer, opener=None) for layer in best.state.layers)
        self._left[script.file, script.group] = State(layers)
        steps = best.steps()
        return steps[: len(script.setup)], steps[len(script.setup) :]

    def _starts(self, script: Script) -> list[State]:
        started = self._launched(script.capabilities.get("appActivity"))
        left = None if script.has_own_session else self._left.get((script.file, script.group))
        return [*started, left] if left else started

    def _launched(self, activity: str | None) -> list[State]:
        named = self._app.screens.named(activity) if activity else None
        screens = [named] if named else self._app.screens.launchers()[:2]
        return [State((Layer(screen),)) for screen in screens] or [State()]

    def _take(self, path: _Path, operation: Operation, index: int) -> Iterator[_Path]:
        placings = self._placings(operation, path.state)
        for placing in placings[:PATHS]:
            if placing.cost > placings[0].cost + MARGIN:
                break
            step = self._step(operation, placing)
            opener = placing.state.opener_of(step.screen) if step.screen else None
            for move in self._moves(step, placing, index):
                cost = path.cost + placing.cost + move.cost
                yield _Path(move.state, cost, _leading(step, move), opener, path)
                if operation.is_optional:
                    unmoved = path.state.sure(False)
                    yield _Path(unmoved, cost + SKIPPED, _leading(step, move), opener, path)

    def _placings(self, operation: Operation, state: State) -> list[Placing]:
        if operation.locator is None or operation.in_webview:
            return [Placing(0, state, None, Reach.UNKNOWN)]
        locator = self._placer.finder.translated(operation.locator)
        placings = self._placer.place(operation, locator, state)
        if operation.expectation and operation.expectation.is_negated:
            # Where a widget is not says nothing about where the app is.
            return [Placing(0, state, placings[0].found, placings[0].reach)]
        return placings

    def _step(self, operation: Operation, placing: Placing) -> Step:
        found, state = placing.found, placing.state
        step = Step(operation, activity=state.activity, screen=state.top, reach=placing.reach)
        if operation.locator is not None:
            locator = self._placer.finder.translated(operation.locator)
            step.text = next(iter(asked_texts(locator)), None)
            step.position = locator.index
        if found is None:
            return step
        step.widget, step.screen = found.widget, found.screen or state.top
        step.position = step.position if found.match.position is None else found.match.position
        step.is_data = step.text is not None and not is_labelled(found.widget, step.text)
        if event := _EVENTS.get(operation.action):
            step.handler = self._handler(found.widget, found.screen, event)
        return step

    def _moves(self, step: Step, placing: Placing, index: int) -> list[Move]:
        operation, state = step.operation, placing.state
        if placing.reach in (Reach.SHOWN, Reach.NEAR, Reach.ELSEWHERE) and placing.found:
            state = state.sure(placing.found.match.is_exact and not operation.is_optional)
        if operation.action is Action.BACK:
            return [moves.back(state), Move(state.sure(False), COVERED)]
        if operation.action is Action.LAUNCH:
            return [Move(it, shows=it.top) for it in self._launched(operation.content)]
        if operation.action in (Action.CHECK, Action.CLEAR, Action.TYPE):
            return [Move(state)]
        if operation.action not in _EVENTS or step.widget is None:
            if operation.action is Action.TAP:
                state = state.without_overlays(ScreenKind.MENU, ScreenKind.DRAWER)
            return [Move(state.sure(state.is_sure and operation.content in _HARMLESS))]
        popup = None
        if operation.action is Action.TAP and step.screen:
            popup = self._app.screens.popup_of(step.widget, step.screen)
        return moves.after_gesture(state, step.widget, step.handler, popup, index)


def _leading(step: Step, move: Move) -> Step:
    activity = move.state.activity
    is_launch = move.shows is not None and move.shows.kind is ScreenKind.ACTIVITY
    opens = activity if is_launch and not move.goes_back and activity != step.activity else None
    return replace(step, shows=move.shows, goes_back=move.goes_back, opens=opens)


def _cheapest(paths: Sequence[_Path]) -> list[_Path]:
    best: dict[State, _Path] = {}
    for path in sorted(paths, key=lambda it: it.cost):
        best.setdefault(path.state, path)
    kept = list(best.values())[:PATHS]
    return [path for path in kept if path.cost <= kept[0].cost + 2 * MARGIN]
