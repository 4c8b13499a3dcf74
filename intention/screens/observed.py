"""The transitions that recordings show."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from atg.app import App
from atg.model import Origin, Screen, ScreenKind, Transition, TransitionKind
from intention.model import Action

from .index import Moment
from .library import Library

_FROM_OUTSIDE = (None, Action.LAUNCH, Action.DEVICE)


class Move(NamedTuple):
    source: str
    target: str
    goes_back: bool  # by the Back key, or to an activity that was open before


def activity_named(app: App, name: str) -> Screen:
    return app.screens.named(name) or Screen(name, ScreenKind.ACTIVITY)


def moves(moments: Sequence[Moment]) -> dict[int, Move]:
    """Each change of activity, by the position of the action that came before it."""
    found: dict[int, Move] = {}
    stack: list[str] = []
    for position, (before, after) in enumerate(pairwise(moments)):
        source, target = before.activity, after.activity
        if before.action in _FROM_OUTSIDE:
            stack = []
        elif source and target and source != target:
            goes_back = target in stack or before.action is Action.BACK
            stack = stack[: stack.index(target)] if target in stack else [*stack, source]
            found[position] = Move(source, target, goes_back)
    return found


def observed(app: App, library: Library, static: Sequence[Transition]) -> list[Transition]:
    """Between the app's own activities. `static` tells a fresh launch from a way back."""
    known = {(it.source, it.target, it.kind) for it in static}
    seen = (move for take in library.takes for move in moves(take.recording.steps).values())
    found = set()
    for move in seen:
        if not app.is_empty and not all(map(app.screens.named, move[:2])):
            continue
        ends = activity_named(app, move.source), activity_named(app, move.target)
        kinds = [kind for kind in TransitionKind if (*ends, kind) in known]
        goes_back = move.goes_back and kinds != [TransitionKind.LAUNCH]
        found.add((*ends, TransitionKind.RETURN if goes_back else TransitionKind.LAUNCH))
    return [Transition(*it, origin=Origin.OBSERVED) for it in sorted(found)]


def joined(transitions: Sequence[Transition], seen: Sequence[Transition]) -> list[Transition]:
    """One that was also observed is marked so, and keeps its trigger and its place."""

    def key(it: Transition) -> object:
        return it.source, it.target, it.kind

    confirmed, known = set(map(key, seen)), set(map(key, transitions))
    marked = [
        replace(it, origin=Origin.OBSERVED, probability=1.0) if key(it) in confirmed else it
        for it in transitions
    ]
    return [*marked, *(it for it in seen if key(it) not in known)]
