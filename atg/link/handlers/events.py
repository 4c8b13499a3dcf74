"""How Android and common libraries name listeners and their callbacks."""

from __future__ import annotations

import re
from functools import cache

from atg.link.code.patterns import Pattern
from atg.model import Event

_REGISTRATION = Pattern(
    r"(?:set|add)\w*(?:Listener|Callback)|(?:do|set)?[oO]n[A-Z]\w*|\w*TextChanged|(?:long)?[cC]licks?"
    r"|\w+OnClick\w*|\w+Listener"
)
# The first pattern that a name holds decides. None is an event that tests do not cause.
_EVENTS: tuple[tuple[re.Pattern[str], Event | None], ...] = (
    (re.compile("Nothing|Unselected|Reselected|Prepare|Focus|Scroll|Double|Drag|Swipe"), None),
    (re.compile("[lL]ong(Click|Press)|CreateContextMenu"), Event.LONG_PRESS),
    (re.compile("TextChange|TextWatcher|QueryText|EditorAction|ValueChange"), Event.TEXT),
    (
        re.compile(
            "[cC]lick|Selected|Selection|Checked|Toggle|Tap|Pressed|PreferenceChange|ActionExpand"
            "|RatingBar|RatingChanged|SeekBarChange|ProgressChanged"
        ),
        Event.TAP,
    ),
)
_SECONDARY = re.compile("before|Submit|Collapse|EditorAction")

FRAMEWORK_CALLBACKS = Pattern(r"on(Long|Item|ItemLong|MenuItem)?Click|on\w*ItemSelected")
FINDS_VIEW = Pattern(r"find(View\w*|Item|Optional)?|requireViewById|bind(Optional)?View|\$")


@cache
def event_named(name: str) -> Event | None:
    """The event that a callback, a listener type or a setter of this name is about."""
    return next((event for pattern, event in _EVENTS if pattern.search(name)), None)


def registers(name: str) -> Event | None:
    """The event for which a call or property of this name attaches a listener."""
    return event_named(name) if _REGISTRATION.fullmatch(name) else None


def callback_for(name: str) -> Event | None:
    """The event on which the framework or a library calls a method of this name."""
    return event_named(name) if re.match("(on|after)[A-Z]", name) else None


def is_secondary(name: str) -> bool:
    """Whether another callback for the same event says more about it."""
    return bool(_SECONDARY.search(name))
