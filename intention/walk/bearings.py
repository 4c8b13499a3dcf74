"""How sure the walk is of where the app is.

The walk keeps its cheapest reading, which is enough for a comment. An alarm needs more: every
screen that may be showing, and every step since the last certain one followed to its end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from atg.app import App
from atg.model import Role, Screen, ScreenKind, Widget
from intention.locators.values import NEAR
from intention.model import GESTURES, PLACED, Action, Locator, Reach, Script, Step

from .finder import Found, asked_ids
from .following import has_gap, is_followed, may_not_happen, outcomes, touches
from .placing import Placer
from .states import CONTENT, Layer, State
from .ways import Way, Ways

MOST_LOOKS = 8  # each costs a search of the whole app

_INTERACTIVE = (Role.BUTTON, Role.FIELD, Role.LIST)
_STILL = (Action.CHECK, Action.TYPE, Action.CLEAR)
_LOOKING = (*_STILL, Action.SWIPE)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What may be showing just before a step."""

    screens: tuple[Screen, ...]  # the likeliest first
    front: tuple[Screen, ...]  # those of the foreground activity as the walk reads it, top first
    activity: Screen | None
    gestures: tuple[Step, ...]  # those whose outcome this rests on, the latest first
    is_certain: bool  # nothing else can be, unless the app opens it by itself
    resting_on: Screen | None  # a fragment that the test has seen and not yet tapped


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
        earlier = (it for step in since for it in (*step.stack, *outcomes(step)))
        opened = [*steps[at].stack[::-1], *(it for it in earlier if it.kind is not ScreenKind.MENU)]
        gestures = tuple(step for step in since if step.operation.action in GESTURES)
        screens = self._with_contents([*opened, *(outcomes(gestures[0]) if gestures else ())])
        state = State(tuple(map(Layer, steps[at].stack)))
        front = self._with_contents(layer.screen for layer in reversed(state.front))
        resting_on = self._resting_on(steps, at) if is_certain else None
        if resting_on:
            rivals = [it for it in screens if self._is_rival(it, resting_on)]
            screens = tuple(it for it in screens if it not in rivals)
            front = tuple(it for it in front if it not in rivals)
        is_certain = is_certain and bool(front)
        return Outlook(screens, front, state.activity, gestures, is_certain, resting_on)

    def is_in_view(self, locator: Locator, step: Step) -> bool:
        """Whether a screen on the step's stack has the widget. Far cheaper than an `outlook`."""
        # With a fragment in front, only an outlook can tell whether the activity's others are.
        in_front = [it for it in step.stack[-1:] if it.kind in CONTENT]
        screens = (*step.stack, *self._with_contents(in_front or step.stack))
        return bool(self.matches(locator, screens))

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
            # A page or a tab that no widget is known to select may be the one that comes first.
            is_page = way.target in screens and way.target.kind in CONTENT
            if way.is_automatic or (is_page and not self.ways.trigger(way)):
                seen = outlook.resting_on
                return not (seen and way.source != seen and self._is_rival(way.target, seen))
            if way.is_long_press:
                return any(self._may_select(step, way) for step in outlook.gestures)
            if way.transition is None or not outlook.gestures:
                return False
            # Where no widget is known to start it, any handler may have, through some callback.
            trigger = self.ways.trigger(way)
            return any(touches(it, trigger) if trigger else it.handler for it in outlook.gestures)

        return self.ways.route(outlook.screens, screens, needs_none) is not None

    def is_shut(self, overlay: Screen, script: Script, steps: Sequence[Step], at: int) -> bool:
        """Whether a menu or a dialog that only taps open cannot be open, wherever the app is."""
        ways = self.ways.into(overlay)
        triggers = [None if way.is_automatic else self.ways.trigger(way) for way in ways]
        if overlay.kind not in (ScreenKind.MENU, ScreenKind.DIALOG) or not (ways and all(triggers)):
            return False
        acts = [index for index in range(at) if steps[index].operation.action not in _LOOKING]
        # A menu closes on the next tap. A dialog may stay until something behind it is tapped.
        behind = [it for it in acts if steps[it].widget and not _is_overlaid(steps[it])]
        start = (acts if overlay.kind is ScreenKind.MENU else behind)[-1:]
        recent = [index for index in acts if [index] >= start]
        if not (acts or script.has_own_session) or has_gap(script, (recent or [-1])[0], at, steps):
            return False
        return all(_rules_out(steps[index], overlay, triggers) for index in recent)

    def _with_contents(self, screens: Iterable[Screen]) -> tuple[Screen, ...]:
        shown = (it for screen in dict.fromkeys(screens) for it in self._placer.shown_by(screen))
        return tuple(dict.fromkeys(shown))

    def _may_select(self, step: Step, way: Way) -> bool:
        is_there = step.screen is not None and self._app.screens.owner(step.screen) == way.source
        return step.operation.action is Action.LONG_PRESS or is_there

    def _resting_on(self, steps: Sequence[Step], at: int) -> Screen | None:
        """A screen with nothing to operate is only passing, and the app may leave it by itself."""
        screen = self._looked_at(steps, at - 1)
        if screen is None or screen.kind not in CONTENT:
            return None
        widgets = self._app.screens.tree(screen).walk()
        return screen if any(it.role in _INTERACTIVE for it in widgets) else None

    def _is_rival(self, other: Screen, seen: Screen) -> bool:
        """Whether two fragments take turns in one place, so that only the one seen is showing."""
        shown_by = self._placer.shown_by
        if other.kind not in CONTENT or other in shown_by(seen) or seen in shown_by(other):
            return False
        entries = self.ways.into(other)
        if any(way.source == seen and not way.is_automatic for way in entries):
            return True
        parents = {it.source for it in entries} & {it.source for it in self.ways.into(seen)}
        hosts = [it for it in parents if it.kind is ScreenKind.ACTIVITY]
        return bool(hosts) and all(_has_one_slot(self._app.screens.tree(it)) for it in hosts)

    def _last_known(self, script: Script, steps: Sequence[Step], at: int) -> tuple[int, bool]:
        """The step from which to reason, and whether all since then is known."""
        for index in reversed(range(at)):
            step = steps[index]
            if has_gap(script, index, at, steps) or not is_followed(step, steps, self._app):
                return index, False
            if step.operation.action is Action.LAUNCH or self._is_landmark(steps, index):
                return index, True
            if step.reach is Reach.ELSEWHERE and not may_not_happen(step):
                return index, False
        is_fresh = script.has_own_session and bool(steps[0].stack)
        return 0, is_fresh and not has_gap(script, -1, at, steps)

    def _is_landmark(self, steps: Sequence[Step], index: int) -> bool:
        """Whether a step that passes shows where the app is, whatever went before."""
        step = steps[index]
        if step.operation.action in GESTURES:
            return len(self._owners(step)) == 1
        return self._looked_at(steps, index) is not None

    def _looked_at(self, steps: Sequence[Step], last: int) -> Screen | None:
        """The one screen that has all that the steps since the latest gesture have found."""
        earlier = steps[: last + 1][::-1]
        still = list(takewhile(lambda it: it.operation.action in _STILL, earlier))
        screen, gesture = still[0].screen if still else None, earlier[len(still) :][:1]
        # A test may look at a screen while the work that will replace it is under way.
        if screen is None or any(it.screen == screen for it in gesture if it.handler):
            return None
        owner, common = self._app.screens.owner(screen), set[Screen]()
        for step in (it for it in still[:MOST_LOOKS] if it.screen == screen):
            owners = self._owners(step)
            common = common & owners or common or owners
            opened = {it for tap in gesture for it in outcomes(tap)}
            if {owner} in (common, common & opened):
                return screen
        return None

    def _owners(self, step: Step) -> set[Screen]:
        """The screens on one of which a step must have been. None if it proves nothing."""
        locator = step.operation.locator
        if locator is None or step.reach not in PLACED or may_not_happen(step):
            return set()
        if step.widget is None or step.widget.place is None:
            return set()
        if step.is_data and not asked_ids(locator):
            return set()
        found = self.matches(locator, self.holders(locator))
        # A template that happens to fit is no rival to the name written out.
        close = (it.screen for it in found if it.match.doubt <= step.doubt + NEAR and it.screen)
        return {self._app.screens.owner(screen) for screen in close}


def _rules_out(step: Step, overlay: Screen, triggers: Sequence[Widget | None]) -> bool:
    """Whether a step is known to be something other than the tap that opens an overlay."""
    if step.operation.action is Action.LAUNCH:
        return True
    if step.operation.action is not Action.TAP or step.widget is None or overlay in outcomes(step):
        return False
    is_named = step.text is not None or (step.widget.id is not None and step.position is None)
    is_opener = step.widget.role is Role.OVERFLOW or any(touches(step, it) for it in triggers)
    return is_named and not is_opener and not may_not_happen(step)


def _is_overlaid(step: Step) -> bool:
    return step.screen is None or step.screen.is_overlay


def _has_one_slot(tree: Widget) -> bool:
    """Whether a screen has just one empty frame for code to put fragments in."""
    empty = [it for it in tree.walk() if it.place and it.id and not it.children]
    frames = [it for it in empty if it.role is Role.CONTAINER and it.cls.endswith("Layout")]
    return len(frames) == 1 and all(it.role is not Role.PAGER for it in tree.walk())
