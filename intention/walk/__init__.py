"""The walk: follows a test through the app, and gives each step its evidence.

Each way of reading the steps so far is a path with a cost. The few cheapest are kept, so a later
step can settle what an earlier one meant.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from atg.app import App
from atg.model import Role, Screen, ScreenKind, Widget
from intention.model import EVENTS, PLACED, Action, Locator, Operation, Script, Step

from . import moves
from .finder import asked_texts, is_labelled
from .following import asserted_activity
from .moves import Move
from .naming import agreement, label_of, name_words
from .placing import AUTOMATIC, COVERED, Placer, Placing
from .states import Layer, State

PATHS = 4
MARGIN = 1.5  # a reading this much dearer than the best is given up
BEHIND = 1.2  # and so is one this much dearer than the best of another path
LABELLED = 1.5  # saved by opening the screen that the tapped label names
SURE = 2  # the matcher's doubt up to which a match settles where the app is
INERT = 0.3  # for believing that a test taps what nothing responds to
SKIPPED = 0.15  # for believing that an optional step did not happen

UP = "Navigate up"


class _Path(Struct, frozen=True):
    state: State
    cost: float = 0.0
    step: Step | None = None  # shared by all tests that begin alike
    move: Move | None = None
    opener: int | None = None
    before: "_Path | None" = None

    def steps(self, operations: Sequence[Operation]) -> list[Step]:
        paths, path = [], self
        while path.before is not None:
            paths.append(path)
            path = path.before
        steps: list[Step] = []
        for path, operation in zip(reversed(paths), operations, strict=True):
            assert path.step is not None
            assert path.move is not None
            step = replace(path.step, operation=operation)
            step.shows, step.goes_back = path.move.shows, path.move.goes_back
            step.opens = path.move.state.activity if path.move.launches else None
            step.opener = None if path.opener is None else steps[path.opener]
            steps.append(step)
        return steps


class _Fork(Struct):
    """The paths after some first steps, which many tests have in common."""

    paths: list[_Path]
    onward: "dict[Hashable, _Fork]" = {}


def _no_beginnings(_: App) -> dict[tuple[State, ...], _Fork]:
    return {}


class Walker:
    """Walks the tests of one suite in their order."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._placer = app.part(Placer)
        self._beginnings = app.part(_no_beginnings)
        self._left: dict[tuple[str, str | None], State] = {}

    def walk(self, script: Script) -> tuple[list[Step], list[Step]]:
        """The steps of the set-up and of the test itself."""
        operations, starts = (*script.setup, *script.operations), self._starts(script)
        fork = self._beginnings.setdefault(tuple(starts), _Fork(list(map(_Path, starts))))
        for index, operation in enumerate(operations):
            if (gist := _gist(operation)) not in fork.onward:
                fork.onward[gist] = _Fork(self._after(fork.paths, operation, index))
            fork = fork.onward[gist]
        best = fork.paths[0]
        layers = tuple(Layer(layer.screen, layer.is_stacked) for layer in best.state.layers)
        self._left[script.file, script.group] = State(layers)
        steps = best.steps(operations)
        return steps[: len(script.setup)], steps[len(script.setup) :]

    def _starts(self, script: Script) -> list[State]:
        started = self._launched(script.capabilities.get("appActivity"))
        left = None if script.has_own_session else self._left.get((script.file, script.group))
        return [*started, left] if left else started

    def _launched(self, activity: str | None) -> list[State]:
        named = self._app.screens.named(activity) if activity else None
        screens = [named] if named else self._app.screens.launchers()[:2]
        return [State((Layer(screen),)) for screen in screens] or [State()]

    def _after(self, paths: list[_Path], operation: Operation, index: int) -> list[_Path]:
        taken: list[_Path] = []
        for path in paths:
            lead = min((it.cost for it in taken), default=inf) - path.cost
            taken += self._take(path, operation, index, lead)
        return _cheapest(taken)

    def _take(self, path: _Path, operation: Operation, index: int, lead: float) -> Iterator[_Path]:
        """`lead` is what the step may cost if this path is to overtake those taken before it."""
        expected = operation.expectation
        # Where a widget is not says nothing about where the app is.
        is_negated = expected is not None and expected.is_negated
        is_free = operation.may_not_happen  # those cost no path its place
        # Searching the whole app is dear, so only a path that might stay near the best does.
        may_move = is_free or lead + BEHIND > AUTOMATIC
        placings = self._placer.place(operation, path.state, label_of(path.step), may_move)
        placings = [replace(placings[0], cost=0)] if is_negated else placings
        limit = inf if operation.is_optional else lead + BEHIND
        stack = tuple([layer.screen for layer in path.state.layers])
        for placing in placings:
            if placing.cost > placings[0].cost + MARGIN or placing.cost > limit:
                break
            state = path.state if is_negated else self._placer.arrived(placing, path.state)
            step = self._step(operation, placing, state)
            step.stack = stack
            opener = state.opener_of(step.screen) if step.screen else None
            for move in self._moves(step, placing, state, index):
                cost = placing.cost + move.cost + INERT * _is_inert(step)
                yield _Path(move.state, path.cost + cost, step, move, opener, path)
                if operation.is_optional:
                    # It may not have happened, so it costs the same wherever the app is.
                    skipped = SKIPPED + (cost - placings[0].cost) / 100
                    yield _Path(
                        path.state.sure(False), path.cost + skipped, step, move, opener, path
                    )

    def _step(self, operation: Operation, placing: Placing, state: State) -> Step:
        found = placing.found
        step = Step(operation, activity=state.activity, screen=state.top, reach=placing.reach)
        if locator := placing.locator:
            step.text = _own_text(locator, found.widget if found else None)
            step.position = locator.index
        if found is None:
            return step
        step.screen, step.doubt = found.screen or state.top, found.match.doubt
        step.widget = found.widget
        if found.match.is_guess and found.widget.role is Role.WEB:
            return step
        step.position = step.position if found.match.position is None else found.match.position
        step.is_data = step.text is not None and not is_labelled(found.widget, step.text)
        if step.is_data and found.widget.row and operation.locator:
            # A name in a list may by chance be some language's word for one of the app's.
            step.text = _own_text(operation.locator, found.widget)
        if found.widget.role is Role.FIELD:
            step.is_masked = self._app.handlers.is_masked(found.widget, found.screen)
        if event := EVENTS.get(operation.action):
            step.handler = self._app.handlers.of(found.widget, found.screen, event)
        return step

    def _moves(self, step: Step, placing: Placing, state: State, index: int) -> list[Move]:
        operation = step.operation
        if placing.reach in PLACED and placing.found:
            state = state.sure(placing.found.match.doubt <= SURE and not operation.is_optional)
            state = state if step.screen == state.activity else state.settled()
        if operation.action is Action.BACK:
            return [moves.back(state), Move(state.sure(False), COVERED)]
        if operation.action is Action.LAUNCH:
            return [Move(it, shows=it.top) for it in self._launched(operation.content)]
        if (activity := asserted_activity(operation, self._app)) and activity != state.activity:
            step.activity = step.screen = activity
            is_behind = state.holds(activity)
            return [
                Move(state.returning_to(activity) if is_behind else state.opening(activity, None))
            ]
        if operation.action in (Action.CHECK, Action.CLEAR, Action.TYPE):
            return [Move(state)]
        if operation.action not in EVENTS or step.widget is None:
            if operation.action is Action.TAP:
                state = state.without_overlays(ScreenKind.MENU, ScreenKind.DRAWER)
            return [Move(state.sure(state.is_sure and operation.content in moves.HARMLESS))]
        found = moves.after_gesture(state, step.widget, step.handler, self._popup(step), index)
        if step.widget.role is Role.DRAWER_BUTTON and step.text == UP and state.going_back().top:
            # The same button is an arrow on inner screens.
            is_root = state.front == state.layers
            return [
                replace(moves.back(state), cost=COVERED if is_root else -moves.DOUBT),
                *found,
            ]
        # Of the screens that a shared handler may open, the one that the label names is likeliest.
        names = name_words(label_of(step))
        return [replace(it, cost=it.cost - LABELLED * agreement(it.shows, names)) for it in found]

    def _popup(self, step: Step) -> Screen | None:
        """What the framework itself opens on this gesture."""
        screens = self._app.screens
        if step.widget is None or step.screen is None:
            return None
        if step.operation.action is Action.TAP:
            target = step.widget.attributes.get("targetClass")
            return screens.named(target) if target else screens.popup_of(step.widget)
        effects = step.handler.effects if step.handler else ()
        return None if any(it.screen for it in effects) else screens.menu_of(step.screen, "context")


def _own_text(locator: Locator, widget: Widget | None) -> str | None:
    """The text that the locator asks of its target, and not of a container on the way."""
    above = [it for it in widget.lineage() if it is not widget] if widget else []
    texts = asked_texts(locator)
    return next((it for it in texts if all(it not in (w.description, w.text) for w in above)), None)


def _is_inert(step: Step) -> bool:
    is_plain = step.widget is not None and step.widget.role in (
        Role.TEXT,
        Role.IMAGE,
        Role.CONTAINER,
    )
    return step.operation.action is Action.TAP and is_plain and step.handler is None


def _gist(operation: Operation) -> Hashable:
    """All of an operation that bears on where it leads."""
    it = operation
    content = None if it.action is Action.TYPE else it.content
    owners = tuple([call.owner for call in it.calls])
    return it.action, it.locator, content, it.is_optional, it.in_webview, it.expectation, owners


def _cheapest(paths: Sequence[_Path]) -> list[_Path]:
    """The best path to each foreground. Paths that differ only below it would crowd out rivals."""
    best: dict[State, _Path] = {}
    for path in sorted(paths, key=lambda it: it.cost):
        shown = dict.fromkeys((*path.state.front[:1], *path.state.front[-1:]))
        best.setdefault(State(tuple(shown), adrift_from=path.state.adrift_from), path)
    kept = list(best.values())[:PATHS]
    return [path for path in kept if path.cost <= kept[0].cost + 2 * MARGIN]
