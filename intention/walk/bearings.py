"""How sure the walk is of where the app is.

The walk keeps its cheapest reading, which is enough for a comment. An alarm needs more: every
screen that may be showing, and every step since the last certain one followed to its end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from atg.app import App
from atg.model import EffectKind, Role, Screen, ScreenKind
from intention.locators import clues
from intention.locators.values import GUESS
from intention.model import Action, Locator, Reach, Script, Step

from .finder import Found, asked_ids, asked_texts
from .moves import HARMLESS, PASSIVE
from .placing import Placer
from .states import Layer, State
from .ways import Way, Ways

GESTURES = (Action.TAP, Action.LONG_PRESS)
PLACED = (Reach.SHOWN, Reach.NEAR, Reach.ELSEWHERE)
_SCROLLS = ("up", "down")


@dataclass(frozen=True, slots=True)
class Outlook:
    """What may be showing just before a step."""

    screens: tuple[Screen, ...]  # the likeliest first
    front: tuple[Screen, ...]  # those of the foreground activity as the walk reads it, top first
    activity: Screen | None
    gestures: tuple[Step, ...]  # those whose outcome this rests on, the latest first
    is_certain: bool  # nothing else can be, unless the app opens it by itself


class Bearings:
    def __init__(self, app: App) -> None:
        self._app = app
        self._placer = Placer(app)
        self.finder = self._placer.finder
        self.ways = Ways(app)

    def outlook(self, script: Script, steps: Sequence[Step], at: int) -> Outlook:
        """For one of `steps`, which are the set-up's and then the test's own."""
        start, is_certain = self._last_known(script, steps, at)
        since = steps[start:at][::-1]
        # A menu closes on the first tap, so only the latest reading says whether one is open.
        earlier = (it for step in since for it in (*step.stack, *_outcomes(step)))
        screens = [
            *steps[at].stack[::-1],
            *(it for it in earlier if it.kind is not ScreenKind.MENU),
        ]
        gestures = tuple(step for step in since if step.operation.action in GESTURES)
        screens += _outcomes(gestures[0]) if gestures else ()
        state = State(tuple(map(Layer, steps[at].stack)))
        front = self._with_contents(layer.screen for layer in reversed(state.front))
        is_certain = is_certain and bool(front)
        return Outlook(self._with_contents(screens), front, state.activity, gestures, is_certain)

    def _with_contents(self, screens: Iterable[Screen]) -> tuple[Screen, ...]:
        shown = (it for screen in dict.fromkeys(screens) for it in self._placer.shown_by(screen))
        return tuple(dict.fromkeys(shown))

    def matches(self, locator: Locator, screens: Iterable[Screen]) -> list[Found]:
        """What the source supports, on those screens and in any of the app's languages."""
        return [
            found
            for screen in screens
            for worded in self.finder.translations(locator)
            for found in self.finder.on(worded, screen)
            if not found.match.is_guess
        ]

    def holders(self, locator: Locator) -> list[Screen]:
        """Every screen on which the locator finds something."""
        worded = self.finder.translations(locator)
        screens = dict.fromkeys(screen for it in worded for screen in self.finder.holders(it))
        return [screen for screen in screens if self.matches(locator, [screen])]

    def may_appear(self, screens: Sequence[Screen], outlook: Outlook) -> bool:
        """Whether one of the screens may have come up with no further gesture."""

        def needs_none(way: Way) -> bool:
            if way.is_automatic or not outlook.gestures:
                return way.is_automatic
            if way.transition is None:
                is_pressed = outlook.gestures[0].operation.action is Action.LONG_PRESS
                return way.is_long_press and is_pressed
            # Where no widget is known to start it, a gesture may have, through some callback.
            trigger = self.ways.trigger(way)
            touched = (
                it for step in outlook.gestures if step.widget for it in step.widget.lineage()
            )
            return trigger is None or any(it.place == trigger.place for it in touched)

        return self.ways.route(outlook.screens, screens, needs_none) is not None

    def _last_known(self, script: Script, steps: Sequence[Step], at: int) -> tuple[int, bool]:
        """The step from which to reason, and whether all since then is known."""
        for index in reversed(range(at)):
            step = steps[index]
            if _has_gap(script, steps, index, at) or not self.is_followed(step):
                return index, False
            if step.operation.action is Action.LAUNCH or self._is_landmark(steps, index):
                return index, True
            if step.reach is Reach.ELSEWHERE and not _may_not_happen(step):
                return index, False
        is_fresh = script.has_own_session and bool(steps[0].stack)
        return 0, is_fresh and not _has_gap(script, steps, -1, at)

    def is_followed(self, step: Step) -> bool:
        """Whether all that a step may open is known."""
        operation = step.operation
        if operation.in_webview:
            return False
        if operation.action is Action.LAUNCH:
            is_ours = operation.package in (None, *self._app.project.application_ids)
            named = operation.content and self._app.screens.named(operation.content)
            return is_ours and (bool(named) or operation.apis[-1:] != ("activate_app",))
        if operation.action is Action.DEVICE:
            return operation.content in HARMLESS
        if operation.action is Action.SWIPE:
            return operation.content in _SCROLLS
        if operation.action is Action.CHECK:
            return operation.locator is None or _may_not_happen(step) or step.reach in PLACED
        if step.widget is None or step.reach not in PLACED:
            return False
        if operation.action in GESTURES:
            return _is_identified(step) and self._is_answered(step)
        return operation.action in (Action.TYPE, Action.CLEAR) and not _loses_track(step)

    def _is_answered(self, step: Step) -> bool:
        assert step.widget is not None
        if self._app.screens.popup_of(step.widget, step.screen):
            return step.widget.role is not Role.DRAWER_BUTTON or not step.goes_back
        if step.handler is None:
            return step.widget.role in PASSIVE
        return not _loses_track(step) and not step.goes_back

    def _is_landmark(self, steps: Sequence[Step], index: int) -> bool:
        """Whether a step that passes shows where the app is, whatever went before."""
        step = steps[index]
        locator = step.operation.locator
        if locator is None or step.reach not in PLACED or _may_not_happen(step):
            return False
        if step.widget is None or step.widget.place is None or step.is_data:
            return False
        if step.operation.action not in GESTURES:
            # A test may look at a screen while the work that will replace it is under way.
            taps = (it for it in steps[:index][::-1] if it.operation.action in GESTURES)
            if next((it.screen for it in taps), None) == step.screen:
                return False
        owners = {self._app.screens.owner(screen) for screen in self.holders(locator)}
        return len(owners) == 1


def _may_not_happen(step: Step) -> bool:
    expected = step.operation.expectation
    return step.operation.is_optional or (expected is not None and expected.is_negated)


def _outcomes(step: Step) -> list[Screen]:
    effects = step.handler.effects if step.handler else ()
    opened = [it.screen for it in effects if it.kind is EffectKind.OPEN]
    return [screen for screen in (step.shows, *opened) if screen]


def _loses_track(step: Step) -> bool:
    effects = step.handler.effects if step.handler else ()
    return any(it.kind in (EffectKind.UNKNOWN, EffectKind.LEAVE) for it in effects)


def _is_identified(step: Step) -> bool:
    """Code may hide or add the items of a menu, so a position does not say which one is tapped."""
    locator, widget = step.operation.locator, step.widget
    if locator is None or widget is None or step.doubt >= GUESS:
        return False
    if asked_texts(locator):
        return True
    return bool(asked_ids(locator)) and (widget.position is None or clues(locator).position is None)


def _has_gap(script: Script, steps: Sequence[Step], start: int, end: int) -> bool:
    """Whether a call that could not be read may have run between two steps."""
    first, last = (
        steps[at].operation.line if at >= len(script.setup) else 0 for at in (start, end)
    )
    return any(first <= line <= (last or line) for line in script.unfollowed)
