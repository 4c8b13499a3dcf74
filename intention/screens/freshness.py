"""Whether a recording still describes its test and the app.

A digest of the app would age every recording at every commit. Instead a recording keeps how each
step was read from source, and is out of date only where it is no longer read that way.
"""

from collections.abc import Iterable, Sequence

from atg.holes import could_equal
from atg.model import HOLE
from intention.locators.values import GUESS
from intention.model import Reach, Step

from .index import Reading, Recording


def reading_of(step: Step) -> Reading:
    locator = step.operation.locator
    return Reading(step.operation.action, locator.selector if locator else None, _widget_of(step))


def unchanged_steps(steps: Sequence[Step], recording: Recording) -> int | None:
    """How many steps come before the first that the test has changed; None if none has."""
    now = [reading_of(step) for step in steps]
    for position, (old, new) in enumerate(zip(recording.read, now, strict=False)):
        if old.action is not new.action or not could_equal(old.selector or "", new.selector or ""):
            return position
    return None if len(now) == len(recording.read) else min(len(now), len(recording.read))


def is_same_widget(step: Step, readings: Iterable[Reading]) -> bool | None:
    """Whether the source has what it had for this locator. None if no reading can tell."""
    now = reading_of(step)
    before = {it.widget for it in readings if it.selector and it.selector == now.selector}
    return not before.isdisjoint({None, now.widget}) if before else None


def _widget_of(step: Step) -> str | None:
    """The widget that the walk was sure of, in words that survive edits to its file."""
    widget = step.widget
    if widget is None or step.doubt >= GUESS or step.reach in (Reach.ELSEWHERE, Reach.UNKNOWN):
        return None
    name = widget.key or widget.id or widget.cls.rpartition(".")[2]
    return " ".join(filter(None, (widget.resource, name))).replace(HOLE, "*")
