"""Which saved screen shows which step: by the test's own recording, or else by its locator."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from atg.model import HOLE, Widget
from intention.locators import clues
from intention.locators.values import NEAR
from intention.model import Action, Locator, Reach, Step

from .alignment import is_unknown
from .library import Library, Take
from .origins import is_same
from .shots import Shot, is_clickable

_STAYING = (Action.TYPE, Action.CLEAR, Action.CHECK)


@dataclass(frozen=True)
class Sighting:
    shot: Shot
    widget: Widget | None


def is_certain(step: Step) -> bool:
    """Whether the source alone has settled the step's widget."""
    is_placed = step.widget is not None and step.reach in (Reach.SHOWN, Reach.NEAR)
    return is_placed and step.doubt <= 2 * NEAR


def sought(step: Step) -> Locator | None:
    """The locator of a widget that the step expects to be there."""
    operation, locator = step.operation, step.operation.locator
    is_absence = operation.expectation is not None and operation.expectation.is_negated
    if locator is None or is_absence or operation.in_webview or is_unknown(locator.selector):
        return None
    return locator


def recorded(
    library: Library, take: Take, steps: Sequence[Step], pairs: dict[int, int]
) -> dict[int, Sighting]:
    """An action is seen on its own screen, and a check on the screen of the next action."""
    moments, found = take.recording.steps, {}
    upcoming = 0
    for position, step in enumerate(steps):
        at = pairs.get(position, upcoming)
        shot = library.shot(take, moments[at]) if at < len(moments) else None
        if position in pairs:
            upcoming, moment = at + 1, moments[at]
            widgets = shot.find(moment.lookup.locator()) if shot and moment.lookup else []
            touched = shot.at(*moment.point) if shot and moment.point else None
            if shot:
                found[position] = Sighting(shot, widgets[0] if widgets else touched)
        elif shot and step.operation.action is Action.CHECK:
            locator = sought(step)
            if widgets := shot.find(locator) if locator else []:
                found[position] = Sighting(shot, widgets[0])
    return found


class Pool:
    """Screens that are not tied to a step, as those of another tool or of another test."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._hits = cache(self._find)

    def sightings(self, steps: Sequence[Step], wanted: set[int]) -> dict[int, Sighting]:
        found: dict[int, Sighting] = {}
        if not wanted:
            return found
        left: Collection[Shot] = ()  # where the run before may have ended
        for run in _runs(steps):
            options = {position: self._options(steps[position]) for position in run}
            shared = _shared(list(options.values()))
            following = {it for shot in left for it in self._library.followers[shot]}
            for position, hits in options.items():
                hits = _preferring(hits, shared)
                if steps[position].operation.action is Action.TAP:
                    hits = _preferring(hits, {it for it in hits if _takes_taps(hits[it])})
                likely = _preferring(hits, following)
                # One screen is saved many times as its fields are filled in.
                shapes = {it.ids for it in likely}
                left = [it for it in hits if it.ids in shapes]
                if position in wanted and (sighting := _agreed(likely)):
                    found[position] = sighting
        return found

    def showing(self, step: Step) -> Shot | None:
        locator = sought(step)
        return next(iter(self._hits(locator)), None) if locator else None

    def _options(self, step: Step) -> dict[Shot, Widget]:
        locator = sought(step)
        hits = self._hits(locator) if locator else {}
        if step.widget and is_certain(step):
            hits = {shot: it for shot, it in hits.items() if is_same(step.widget, it)}
        name = step.activity.name if step.activity else None
        return _preferring(hits, {shot for shot in hits if name and shot.activity == name})

    def _find(self, locator: Locator) -> dict[Shot, Widget]:
        names = {name.rpartition("/")[2] for name in clues(locator).ids}
        is_sieved = locator.by == "id" and names and HOLE not in locator.selector
        shots = (it for it in self._library.shots if not is_sieved or names & it.ids)
        hits = {}
        for shot in shots:
            with self._library.left_out_on_fault(shot.path):
                if widgets := shot.find(locator):
                    hits[shot] = widgets[0]
        return hits


def _runs(steps: Sequence[Step]) -> Iterator[range]:
    """Steps up to and with the next gesture, which are most likely on one screen."""
    start = 0
    for position, step in enumerate(steps):
        if step.operation.action not in _STAYING or position == len(steps) - 1:
            yield range(start, position + 1)
            start = position + 1


def _preferring(hits: dict[Shot, Widget], likely: Collection[Shot]) -> dict[Shot, Widget]:
    return {shot: widget for shot, widget in hits.items() if shot in likely} or hits


def _takes_taps(widget: Widget) -> bool:
    return any(map(is_clickable, widget.lineage()))


def _shared(options: list[dict[Shot, Widget]]) -> set[Shot]:
    """The screens that show most of a run."""
    counts = {shot: sum(shot in it for it in options) for hits in options for shot in hits}
    most = max(counts.values(), default=0)
    return {shot for shot, count in counts.items() if count == most}


def _agreed(hits: dict[Shot, Widget]) -> Sighting | None:
    """A locator that finds unlike widgets on several screens tells nothing."""

    def name(widget: Widget) -> object:
        given = widget.attributes
        texts = [] if "Edit" in widget.cls else [it.text for it in widget.walk()]
        return widget.cls, widget.id, widget.description, given.get("hint"), *texts

    if len(set(map(name, hits.values()))) != 1:
        return None
    shot = next((it for it in hits if it.picture), next(iter(hits)))
    return Sighting(shot, hits[shot])
