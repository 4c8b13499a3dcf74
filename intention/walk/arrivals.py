"""Whether a screen can have come up, given the steps so far."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from atg.app import App
from atg.link.transitions.causes import Causes
from atg.model import CONTENT, STAYS_OPEN, Role, Screen, ScreenKind
from intention.locators.values import GUESS
from intention.model import EVENTS, PLACED, Action, Script, Step

from .bearings import LOOKING, Bearings, Outlook
from .following import (
    answers_permission,
    has_gap,
    is_answered,
    is_followed,
    outcomes,
    touches,
)
from .moves import PASSIVE
from .ways import Way

_INTENT_CAPABILITIES = ("optionalIntentArguments", "intentAction")


class Arrivals:
    def __init__(self, app: App, bearings: Bearings) -> None:
        self._app = app
        self._bearings = bearings
        self._ways = bearings.ways

    def may_appear(self, screens: Sequence[Screen], outlook: Outlook) -> bool:
        """Whether one of the screens may have come up with no further gesture."""
        # A gesture's work may end late, so every one since the test was last there counts.
        pending = list(takewhile(lambda it: it.screen not in screens, outlook.earlier[::-1]))
        # While the test rests on a screen, the activities behind it are stopped.
        starts = outlook.front if outlook.is_at_rest else outlook.screens
        # The first test is far cheaper, and settles nearly every sound step.
        for may_be_taken in (self._follows, self._is_unaided):
            is_open = partial(may_be_taken, screens, outlook, pending)
            if self._ways.route(starts, screens, is_open) is not None:
                return True
        if self._may_be_start(screens, outlook):
            return True
        return any(self._may_be_pushed(it, outlook) for it in screens)

    def _follows(
        self, goals: Sequence[Screen], outlook: Outlook, pending: Sequence[Step], way: Way
    ) -> bool:
        """Whether the way needs no gesture, or one that the test has made."""
        # A page or a tab that no widget is known to select may be the one that comes first.
        is_page = way.target in goals and way.target.kind in CONTENT
        if way.is_automatic or (is_page and not self._ways.trigger(way)):
            return not self._is_displaced(way, outlook) and self._may_run(way, outlook, pending)
        if way.is_long_press:
            return any(self._may_select(step, way) for step in outlook.gestures)
        if way.transition is None or not outlook.gestures:
            return False
        # Where no widget is known to start it, any handler may have, through some callback.
        trigger = self._ways.trigger(way)
        return any(
            (touches(it, trigger) if trigger else it.handler or _may_be_heard(it, way))
            or self._sets_off(it, self._ways.causes(way))
            for it in outlook.gestures
        )

    def _is_unaided(
        self, goals: Sequence[Screen], outlook: Outlook, pending: Sequence[Step], way: Way
    ) -> bool:
        """The same, or else code may take it in a gesture's place."""
        if (follows := self._follows(goals, outlook, pending, way)) or way.is_automatic:
            return follows
        is_taken = self._may_be_imitated(way, pending) or self._may_start_with(way, outlook)
        return is_taken and not self._is_displaced(way, outlook)

    def _may_be_pushed(self, screen: Screen, outlook: Outlook) -> bool:
        """Whether it shows as soon as an activity does that code outside any screen starts."""
        graph = self._app.graph
        hosts = (it for it in graph.hosts(screen) if screen in self._bearings.with_contents([it]))
        return any(graph.is_started_from_outside(it) for it in hosts if it != outlook.activity)

    def _may_be_start(self, screens: Sequence[Screen], outlook: Outlook) -> bool:
        """Until a destination has been seen, any may be the one that a NavHost is told to show."""
        seen = (
            it.screen for it in outlook.earlier if it.screen and not it.operation.may_not_happen
        )
        if any(it.kind is ScreenKind.COMPOSABLE for it in seen):
            return False
        is_routed = any(it.kind is ScreenKind.COMPOSABLE for it in screens)
        return is_routed and self._app.graph.has_open_start()

    def _may_start_with(self, way: Way, outlook: Outlook) -> bool:
        """Start-up code has had its turn once the test has seen what came of it."""
        if way.transition is None or outlook.resting_on or way.source not in outlook.screens:
            return False
        is_used = any(
            it.screen == way.source and not it.operation.may_not_happen for it in outlook.gestures
        )
        if is_used and way.target.kind not in CONTENT:
            return False
        return self._app.graph.may_run_unasked(way.transition)

    def _may_be_imitated(self, way: Way, steps: Sequence[Step]) -> bool:
        """Whether code may have done what a test does by a gesture."""
        trigger = self._ways.trigger(way)
        is_spinner = trigger is not None and trigger.role is Role.DROPDOWN
        if is_spinner and not way.target.is_overlay:
            return True  # it reports its first choice too
        return any(
            causes is None or causes.is_requested or any(self._sets_off(it, causes) for it in steps)
            for causes in self._ways.imitations(way)
        )

    def route(self, screens: Sequence[Screen], outlook: Outlook) -> list[Way] | None:
        """The shortest way from where the app is, by known widgets if there is one such."""

        def is_open(way: Way) -> bool:
            return not (way.is_automatic and self._is_displaced(way, outlook))

        def is_clear(way: Way) -> bool:
            return is_open(way) and not (way.is_automatic and self._ways.causes(way))

        routes = (self._ways.route(outlook.front, screens, it) for it in (is_clear, is_open))
        return min(filter(None, routes), key=len, default=None)

    def _is_displaced(self, way: Way, outlook: Outlook) -> bool:
        seen = outlook.resting_on
        return bool(seen and way.source != seen and self._bearings.is_rival(way.target, seen))

    def _may_run(self, way: Way, outlook: Outlook, steps: Sequence[Step]) -> bool:
        """Whether what the way's code waits for may have happened."""
        causes = self._ways.causes(way) if way.is_automatic else None
        if causes is None or (causes.is_requested and not self._is_plainly_started(way, outlook)):
            return True
        is_unheard = any(not it.handler and not it.shows for it in outlook.gestures)
        return is_unheard or any(self._sets_off(step, causes) for step in steps)

    def _is_plainly_started(self, way: Way, outlook: Outlook) -> bool:
        """Whether the source's activity has had no intent but the one that began the session."""
        script, steps = outlook.script, outlook.earlier
        hosts = self._app.graph.hosts(way.source)
        if not is_plain_session(script) or script.unfollowed or outlook.activity not in hosts:
            return False
        is_kept = all(
            is_followed(it, steps, self._app) and outlook.activity not in outcomes(it)
            for it in steps
        )
        return is_kept and (not steps or outlook.activity in steps[0].stack)

    def _may_select(self, step: Step, way: Way) -> bool:
        is_there = step.screen is not None and self._app.screens.owner(step.screen) == way.source
        return step.operation.action is Action.LONG_PRESS or is_there

    def is_shut(self, overlay: Screen, outlook: Outlook, steps: Sequence[Step]) -> bool:
        """Whether a menu or a dialog that only taps open cannot be open, wherever the app is."""
        if overlay.kind not in (ScreenKind.MENU, ScreenKind.DIALOG):
            return False
        script, at = outlook.script, len(outlook.earlier)
        acts = [index for index in range(at) if steps[index].operation.action not in LOOKING]
        acts = [index for index in acts if not answers_permission(steps[index])]
        # A menu closes on the next tap. A dialog may stay until something behind it is tapped.
        is_menu = overlay.kind is ScreenKind.MENU
        start = [it for it in acts if is_menu or self._is_behind(steps[it], overlay)][-1:]
        recent = [index for index in acts if [index] >= start]
        if not (start or script.has_own_session) or has_gap(script, (start or [-1])[0], at, steps):
            return False
        taps = [steps[it] for it in recent if steps[it].operation.action is not Action.LAUNCH]
        if not all(_is_named_tap(it) and overlay not in outcomes(it) for it in taps):
            return False
        ways = self._ways.into(overlay)
        return bool(ways) and all(self._is_untaken(way, taps) for way in ways)

    def _is_behind(self, step: Step, overlay: Screen) -> bool:
        """Whether a step that passes shows that the overlay was not open."""
        locator = step.operation.locator
        if step.operation.action is Action.LAUNCH:
            return True
        if locator is None or step.reach not in PLACED or step.operation.may_not_happen:
            return False
        is_under = step.screen is not None and not step.screen.is_overlay
        rivals = (it.match for it in self._bearings.finder.on(locator, overlay))
        return is_under and all(it.is_guess and step.doubt < GUESS for it in rivals)

    def _is_untaken(self, way: Way, taps: Sequence[Step]) -> bool:
        """Whether only a gesture takes this way, and it is none of these."""
        trigger = None if way.is_automatic else self._ways.trigger(way)
        if any(touches(step, trigger) for step in taps) or self._may_be_imitated(way, taps):
            return False
        if self._app.screens.owner(way.target) != way.target:
            return trigger is not None  # the framework opens it, and no code
        causes = self._ways.causes(way)
        if causes is None or causes.is_requested:
            return False
        is_known = trigger is not None or all(is_answered(it, self._app) for it in taps)
        return is_known and not any(self._sets_off(step, causes) for step in taps)

    def _sets_off(self, step: Step, causes: Causes | None) -> bool:
        """A widget may have further listeners than the handler that was found for it."""
        if causes is None or step.operation.action not in EVENTS:
            return False
        if step.handler and causes.include(step.handler.place):
            return True
        if step.handler and step.widget and self._app.screens.listener(step.widget):
            return False  # it is made with its one listener
        file = step.handler.place.file if step.handler else None
        triggers = ((it, self._app.handlers.trigger_of(it)) for it in causes.listeners)
        return any(touches(step, widget) if widget else it.file == file for it, widget in triggers)


def is_plain_session(script: Script) -> bool:
    """Whether the test starts the app afresh, as a tap on its icon would."""
    return script.has_own_session and script.capabilities.keys().isdisjoint(_INTENT_CAPABILITIES)


def _may_be_heard(step: Step, way: Way) -> bool:
    """A switch counts as followed without a handler, yet its listener may have been missed."""
    return step.widget is not None and step.widget.role in PASSIVE and step.screen == way.source


def _is_named_tap(step: Step) -> bool:
    """Whether it is known which widget a step taps, and that it opens or keeps no menu."""
    if (
        step.operation.action is not Action.TAP
        or step.widget is None
        or step.operation.may_not_happen
    ):
        return False
    is_named = step.text is not None or (step.widget.id is not None and step.position is None)
    is_kept = STAYS_OPEN in step.widget.attributes
    return is_named and step.widget.role is not Role.OVERFLOW and not is_kept
