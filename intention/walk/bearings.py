"""How sure the walk is of where the app is.

The walk keeps its cheapest reading, which is enough for a comment. An alarm needs more: every
screen that may be showing, and every step since the last certain one followed to its end.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from atg.app import App
from atg.model import CONTENT, Role, Screen, ScreenKind, Widget
from intention.locators.values import NEAR
from intention.model import GESTURES, PLACED, Action, Locator, Reach, Script, Step

from .finder import Found, asked_ids
from .following import asserted_activity, has_gap, is_followed, outcomes
from .moves import PASSIVE
from .placing import Placer
from .states import Layer, State
from .ways import Ways

MOST_LOOKS = 8  # each costs a search of the whole app
MOST_ALIKE = 4

_KEEPS_APP = ("noReset", "dontStopAppOnReset")
_INTERACTIVE = (Role.BUTTON, Role.FIELD, Role.LIST)
_STILL = (Action.CHECK, Action.TYPE, Action.CLEAR)
LOOKING = (*_STILL, Action.SWIPE)


class Outlook(Struct, frozen=True):
    """What may be showing just before a step."""

    screens: tuple[Screen, ...]  # the likeliest first
    front: tuple[Screen, ...]  # those of the foreground activity as the walk reads it, top first
    activity: Screen | None
    gestures: tuple[Step, ...]  # those whose outcome this rests on, the latest first
    is_certain: bool  # nothing else can be, unless the app opens it by itself
    resting_on: Screen | None  # a fragment that the test has seen and not yet tapped
    is_at_rest: bool  # the test has seen a screen that waits for it, and has set nothing off
    script: Script
    earlier: Sequence[Step]  # all the steps before


class Bearings:
    def __init__(self, app: App) -> None:
        self._app = app
        self._placer = app.part(Placer)
        self.finder = self._placer.finder
        self.ways = Ways(app)

    def outlook(self, script: Script, steps: Sequence[Step], at: int) -> Outlook:
        """For one of `steps`, which are the set-up's and then the test's own."""
        start, is_certain = self._last_known(script, steps, at)
        alike = [] if is_certain else self._lookalikes(script, steps, start, at)
        since = steps[start:at][::-1]
        # A menu closes on the first tap, so only the latest reading says whether one is open.
        earlier = (it for step in since for it in (*step.stack, *outcomes(step)))
        opened = [*steps[at].stack[::-1], *(it for it in earlier if it.kind is not ScreenKind.MENU)]
        gestures = tuple(step for step in since if step.operation.action in GESTURES)
        latest = outcomes(gestures[0]) if gestures else ()
        screens = self.with_contents([*opened, *latest, *alike])
        state = State(tuple(map(Layer, steps[at].stack)))
        front = self.with_contents(layer.screen for layer in reversed(state.front))
        seen = self._resting_on(steps, at) if is_certain else None
        resting_on = seen if seen and seen.kind in CONTENT else None
        if resting_on:
            rivals = [it for it in screens if self.is_rival(it, resting_on)]
            screens = tuple(it for it in screens if it not in rivals)
            front = tuple(it for it in front if it not in rivals)
        return Outlook(
            script=script,
            earlier=steps[:at],
            screens=screens,
            front=front,
            activity=state.activity,
            gestures=gestures,
            is_certain=bool((is_certain or alike) and front),
            resting_on=resting_on,
            is_at_rest=seen in front and not any(it.handler for it in _latest_still(steps, at - 1)),
        )

    def in_view(self, step: Step) -> tuple[Screen, ...]:
        """The screens of the step's stack. Far cheaper than an `outlook`."""
        # With a fragment in front, only an outlook can tell whether the activity's others are.
        in_front = [it for it in step.stack[-1:] if it.kind in CONTENT]
        return (*step.stack, *self.with_contents(in_front or step.stack))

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

    def with_contents(self, screens: Iterable[Screen]) -> tuple[Screen, ...]:
        shown = (it for screen in dict.fromkeys(screens) for it in self._placer.shown_by(screen))
        return tuple(dict.fromkeys(shown))

    def _resting_on(self, steps: Sequence[Step], at: int) -> Screen | None:
        """A screen with nothing to operate is only passing, and the app may leave it by itself."""
        screen = self._looked_at(steps, at - 1)
        if screen is None:
            return None
        widgets = self._app.screens.tree(screen).walk()
        return screen if any(it.role in _INTERACTIVE for it in widgets) else None

    def is_rival(self, other: Screen, seen: Screen) -> bool:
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
            if step.reach is Reach.ELSEWHERE and not step.operation.may_not_happen:
                return index, False
        is_left_running = all(script.capabilities.get(it) == "true" for it in _KEEPS_APP)
        is_fresh = script.has_own_session and not is_left_running and bool(steps[0].stack)
        return 0, is_fresh and not has_gap(script, -1, at, steps)

    def _is_landmark(self, steps: Sequence[Step], index: int) -> bool:
        """Whether a step that passes shows where the app is, whatever went before."""
        step = steps[index]
        if step.operation.action in GESTURES:
            return len(self._owners(step)) == 1
        return self._looked_at(steps, index) is not None

    def _looked_at(self, steps: Sequence[Step], last: int) -> Screen | None:
        """The one screen that has all that the steps since the latest gesture have found."""
        screen, still = steps[last].screen, _latest_still(steps, last)
        gesture = steps[: last + 1 - len(still)][-1:]
        opened = {it for tap in gesture for it in outcomes(tap)}
        for common in self._sightings(steps, last):
            fits = (common, common & opened, common & {*self.with_contents(opened)})
            if screen and {self._app.screens.owner(screen)} in fits:
                return screen
        return None

    def _lookalikes(
        self, script: Script, steps: Sequence[Step], lost: int, at: int
    ) -> list[Screen]:
        """The few screens, with their activities, that fit what was seen since a lost step."""
        still = _latest_still(steps, at - 1)
        is_seen = at - len(still) > lost and not has_gap(script, at - len(still), at, steps)
        if not is_seen or not all(is_followed(it, steps, self._app) for it in still):
            return []
        alike = sorted([set(), *self._sightings(steps, at - 1)][-1])
        if len(alike) > MOST_ALIKE:
            return []
        return [*alike, *(host for it in alike for host in self._app.graph.hosts(it))]

    def _sightings(self, steps: Sequence[Step], last: int) -> Iterator[set[Screen]]:
        """The screens that fit the steps since the latest gesture, as each one narrows them."""
        still = _latest_still(steps, last)
        screen, gesture = still[0].screen if still else None, steps[: last + 1 - len(still)][-1:]
        # A test may look at a screen while the work that will replace it is under way.
        acts = (it for it in gesture if _may_start_work(it))
        if screen is None or any(it.screen == screen for it in acts):
            return
        common = set[Screen]()
        for step in (it for it in still[:MOST_LOOKS] if it.screen == screen):
            owners = self._owners(step)
            common = common & owners or common or owners
            yield common

    def _owners(self, step: Step) -> set[Screen]:
        """The screens on one of which a step must have been. None if it proves nothing."""
        locator = step.operation.locator
        if activity := asserted_activity(step.operation, self._app):
            return {activity}
        if locator is None or step.reach not in PLACED or step.operation.may_not_happen:
            return set()
        if step.widget is None or step.widget.place is None:
            return set()
        if step.is_data and not asked_ids(locator):
            return set()
        found = self.matches(locator, self.holders(locator))
        # A template that happens to fit is no rival to the name written out.
        close = (it.screen for it in found if it.match.doubt <= step.doubt + NEAR and it.screen)
        return {self._app.screens.owner(screen) for screen in close}


def _latest_still(steps: Sequence[Step], last: int) -> list[Step]:
    """The steps since the latest gesture, the last first."""
    return list(takewhile(lambda it: it.operation.action in _STILL, steps[: last + 1][::-1]))


def _may_start_work(step: Step) -> bool:
    is_passive = step.widget is not None and step.widget.role in PASSIVE
    is_press = step.operation.action in (Action.TAP, Action.KEY)
    return step.handler is not None or (is_press and not is_passive)


def _has_one_slot(tree: Widget) -> bool:
    """Whether a screen has just one empty frame for code to put fragments in."""
    empty = [it for it in tree.walk() if it.place and it.id and not it.children]
    frames = [it for it in empty if it.role is Role.CONTAINER and it.cls.endswith("Layout")]
    return len(frames) == 1 and all(it.role is not Role.PAGER for it in tree.walk())
