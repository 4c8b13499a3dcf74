"""What exploration observed, kept as a recording so that the graph takes it up like any other."""

from collections.abc import Iterable
from pathlib import Path

from intention.model import Action

from .index import Moment, Recording, save
from .library import Library
from .observed import Move, moves

_FILE, _NAME = ".", "explore"


def save_explored(folder: Path, found: Iterable[Move]) -> None:
    """Adds to what earlier runs found. Each move is a session of its own, one action long."""
    recordings = (take.recording for take in Library([folder]).takes)
    earlier = (it for it in recordings if (it.file, it.name) == (_FILE, _NAME))
    every = {*found, *(move for it in earlier for move in moves(it.steps).values())}
    steps = (
        moment
        for source, target, goes_back in sorted(every)
        for moment in (
            Moment(action=Action.BACK if goes_back else Action.TAP, activity=source),
            Moment(activity=target),
        )
    )
    save(folder, Recording(file=_FILE, name=_NAME, passed=True, steps=tuple(steps)), {})
