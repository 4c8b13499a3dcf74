"""Whether the walk knows all that one step may have done."""

import re
from collections.abc import Sequence

from atg.app import App
from atg.model import HOLE, EffectKind, Role, Screen, Widget
from intention.locators import clues
from intention.locators.values import GUESS
from intention.model import GESTURES, PLACED, Action, Operation, Script, Step

from .finder import asked_ids, asked_texts
from .moves import HARMLESS, PASSIVE

_SCROLLS = ("up", "down")
_ENTER = re.compile(r"\n|\\n|[\ue006\ue007]")  # typed, each sends the field's action
# A call by which a handler leaves the answer to code that it does not name.
_HANDS_ON = re.compile(
    r"(?:^|\.)(?:on[A-Z]\w*|invoke|emit|dispatch|post|send\w*|execute|navigation)$|(?i:listener|callback)"
)


def is_followed(step: Step, steps: Sequence[Step], app: App) -> bool:
    """Whether all that a step may open is known. `steps` are all of its test's."""
    operation = step.operation
    if operation.in_webview:
        return False
    if operation.action is Action.LAUNCH:
        is_ours = operation.package in (None, *app.project.application_ids)
        # Activating an app that is running brings back the screen that it was on.
        is_resumed = operation.package is not None and not operation.content
        is_known = not operation.content or app.screens.named(operation.content) is not None
        return is_ours and is_known and not is_resumed
    if operation.action is Action.DEVICE:
        return operation.content in HARMLESS
    if operation.action is Action.SWIPE:
        return operation.content in _SCROLLS or _scrolls_into_view(operation)
    if operation.action is Action.CHECK:
        return operation.locator is None or operation.may_not_happen or step.reach in PLACED
    if answers_permission(step):
        return True
    if step.widget is None or step.reach not in PLACED:
        return False
    if operation.action in GESTURES:
        # What lies below a screen is known only for the one that the test began on.
        is_lost = step.goes_back and step.shows not in steps[0].stack
        return _is_identified(step) and is_answered(step, app) and not is_lost
    is_submitted = _ENTER.search(operation.content or "") is not None
    is_edit = operation.action in (Action.TYPE, Action.CLEAR) and not is_submitted
    return is_edit and not _loses_track(step)


def answers_permission(step: Step) -> bool:
    """The system's prompt reaches the app only through a callback, which may run at any time."""
    locator, widget = step.operation.locator, step.widget
    is_prompt = widget is not None and "permissioncontroller" in (widget.id_package or "")
    return is_prompt and locator is not None and bool(asked_ids(locator))


def asserted_activity(operation: Operation, app: App) -> Screen | None:
    """The activity that must be in front for a check to pass."""
    expected = operation.expectation
    if expected is None or expected.subject != "activity" or expected.is_negated:
        return None
    is_named = expected.relation == "is" and expected.value and HOLE not in expected.value
    return (
        app.screens.named(expected.value or "") if is_named and not operation.is_optional else None
    )


def _scrolls_into_view(operation: Operation) -> bool:
    """UiScrollable goes up and down unless it is told otherwise."""
    selector = operation.locator.selector if operation.locator else ""
    return "UiScrollable" in selector and "setAsHorizontalList" not in selector


def outcomes(step: Step) -> list[Screen]:
    """Every screen that it may open, and not only the one that the walk chose."""
    effects = step.handler.effects if step.handler else ()
    opened = [it.screen for it in effects if it.kind is EffectKind.OPEN]
    return [screen for screen in (step.shows, *opened) if screen]


def touches(step: Step, widget: Widget | None) -> bool:
    """Whether a step's gesture reaches a widget, or another made from the same declaration."""
    if step.widget is None or widget is None:
        return False
    reached = (*step.widget.lineage(), *step.widget.walk())
    return any(it is widget or (it.place and it.place == widget.place) for it in reached)


def has_gap(script: Script, start: int, end: int, steps: Sequence[Step]) -> bool:
    """Whether a call that could not be read may have run between two steps."""
    first, last = (
        steps[at].operation.line if at >= len(script.setup) else 0 for at in (start, end)
    )
    return any(first <= line <= (last or line) for line in script.unfollowed)


def is_answered(step: Step, app: App) -> bool:
    assert step.widget is not None
    if app.screens.popup_of(step.widget):
        return True
    if step.handler is None:
        return step.widget.role in PASSIVE or step.widget.role is Role.CANCEL
    effects = step.handler.effects
    calls = (it.detail or "" for it in effects if it.kind is EffectKind.CALL)
    is_handed_on = any(map(_HANDS_ON.search, calls)) and not outcomes(step)
    return not _loses_track(step) and not is_handed_on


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
