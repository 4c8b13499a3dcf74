"""The pass after the walk: saved screens correct and complete what was read from source."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from atg.app import App
from atg.errors import Problem
from atg.model import HOLE, Screen
from atg.paths import relative
from intention.model import Action, Age, Operation, Script, Seen, Step

from . import RECORD_AGAIN, freshness
from .alignment import align, fit
from .filling import Filler, find_openers
from .index import Moment, Reading
from .library import Library, Take
from .observed import moves
from .sight import Looker, Sight, needs_words
from .sightings import Pool, Sighting, is_certain, recorded
from .statements import statement_spans


class Witness:
    def __init__(self, app: App, library: Library, sight: Sight) -> None:
        self._app = app
        self._library = library
        self._sight = sight
        self._pool = Pool(library)
        self._filler = Filler(app)
        self._looker = Looker(sight, app, library)

    @property
    def problems(self) -> set[Problem]:
        return self._library.problems

    def title(self, screen: Screen) -> str | None:
        return self._filler.titles.get(screen) or self._app.screens.title(screen)

    def amend(
        self, script: Script, setup: list[Step], steps: list[Step]
    ) -> tuple[list[Step], list[Step]]:
        """New steps. Those given are only marked as `seen`, since the rules judge the source."""
        read = [*setup, *steps]
        takes = self._library.takes_of(script)
        pairs = align(read, takes[0].recording.steps) if takes else {}
        sightings = self._recorded(script, takes[0], read, pairs) if takes else {}
        pooled = self._pooled(read, set(range(len(read))) - sightings.keys())
        sightings |= pooled
        amended = _copies(read)
        typed = {it.operation.content or "" for it in read if it.operation.action is Action.TYPE}
        for position, sighting in sorted(sightings.items()):
            step = amended[position]
            if not (step.seen and step.seen.age is Age.OUTDATED):
                self._fill(step, sighting, typed)
        self._lead_pooled(amended, pooled)
        if takes:
            self._follow(script, takes, amended, pairs, typed)
        for step in amended:
            self._looker.label_from_drawable(step)
        find_openers(amended)
        return amended[: len(setup)], amended[len(setup) :]

    def _recorded(
        self, script: Script, take: Take, read: list[Step], pairs: dict[int, int]
    ) -> dict[int, Sighting]:
        recording = take.recording
        unchanged = freshness.unchanged_steps(read, recording)
        cause = None if unchanged is None else "the test"
        is_in_order = True
        sightings = recorded(self._library, take, read, pairs)
        for position, step in enumerate(read):
            is_kept = unchanged is None or position < unchanged
            readings = recording.read[position : position + 1] if is_kept else recording.read
            age = self._age(step, readings if recording.with_app else ())
            cause = cause or ("the app" if age is Age.OUTDATED else None)
            was_reached = recording.passed or position <= max(pairs, default=-1)
            is_in_order &= is_kept and was_reached and age is not Age.OUTDATED
            sighting = sightings.get(position)
            # The action was done, even if its screen is one that could not be kept.
            if sighting or position in pairs:
                path = sighting.shot.path if sighting else take.index
                step.seen = Seen(relative(path), age, is_in_order)
        if cause:
            message = f"the recording of {recording.name} is out of date: {cause} has changed"
            self._library.report(take.index, f"{message}; {RECORD_AGAIN}")
        return sightings

    def _pooled(self, read: list[Step], unseen: set[int]) -> dict[int, Sighting]:
        looks = self._sight.icons or self._sight.ocr
        wanted = {
            position
            for position in unseen
            if read[position].operation.locator and not read[position].seen
            if not is_certain(read[position]) or (looks and needs_words(read[position]))
        }
        sightings = self._pool.sightings(read, wanted)
        for position in wanted:
            step = read[position]
            shot = sightings[position].shot if position in sightings else self._pool.showing(step)
            if shot:
                is_old = self._age(step, self._readings) is Age.OUTDATED
                step.seen = Seen(relative(shot.path), Age.OUTDATED if is_old else Age.UNKNOWN)
        return sightings

    def _lead_pooled(self, steps: list[Step], sightings: dict[int, Sighting]) -> None:
        """Where the source does not say, a step leads to the screen that shows the next one."""
        shots = {at: it.shot for at, it in sorted(sightings.items())}
        trail = [
            Moment(action=step.operation.action, activity=getattr(step.activity, "name", None))
            for step in steps
        ]
        changes = moves(trail)
        for at, shot in shots.items():
            step = steps[at]
            if at + 1 in shots and step.operation.action is Action.TAP and step.handler is None:
                is_known = shot.activity and shots[at + 1].activity
                self._filler.lead(step, shot, shots[at + 1], changes.get(at) if is_known else None)

    @cached_property
    def _readings(self) -> list[Reading]:
        recordings = (take.recording for take in self._library.takes)
        return list({it: 0 for one in recordings if one.with_app for it in one.read})

    def _age(self, step: Step, readings: Sequence[Reading]) -> Age:
        is_same = None if self._app.is_empty else freshness.is_same_widget(step, readings)
        return Age.UNKNOWN if is_same is None else Age.CURRENT if is_same else Age.OUTDATED

    def _fill(self, step: Step, sighting: Sighting, typed: set[str]) -> None:
        with self._library.left_out_on_fault(sighting.shot.path):
            self._filler.place(step, sighting, typed)
        if sighting.widget:
            self._looker.label_from_picture(step, sighting.shot, sighting.widget)

    def _follow(
        self,
        script: Script,
        takes: list[Take],
        steps: list[Step],
        pairs: dict[int, int],
        typed: set[str],
    ) -> None:
        """Fill in locators and where each action led, and add the actions that reading missed."""
        take, moments = takes[0], takes[0].recording.steps
        paired = {at: steps[position] for position, at in pairs.items()}
        if freshness.unchanged_steps(steps, take.recording) is None:
            paired |= self._add_missed(script, take, steps, paired, typed)
        changes = moves(moments)
        for at, step in paired.items():
            if step.seen and step.seen.age is Age.OUTDATED:
                continue
            step.operation = _with_locator(step.operation, moments[at], takes)
            shots = [self._library.shot(take, it) for it in moments[at : at + 2]]
            # With no lookup after it, the next screen may have been taken too soon.
            is_settled = at in changes or (len(shots) == 2 and moments[at + 1].lookup)
            if is_settled and shots[0] and shots[1]:
                self._filler.lead(step, shots[0], shots[1], changes.get(at))

    def _add_missed(
        self,
        script: Script,
        take: Take,
        steps: list[Step],
        paired: dict[int, Step],
        typed: set[str],
    ) -> dict[int, Step]:
        moments = enumerate(take.recording.steps)
        spare = {at: it for at, it in moments if at not in paired and it.statement is not None}
        spans = statement_spans(Path(script.file), script.line) if spare else []
        lines = {number: span.start for number, span in enumerate(spans)}
        added = {}
        for at, moment in spare.items():
            line = None if moment.statement is None else lines.get(moment.statement)
            if moment.action is None or line is None:
                continue
            locator = moment.lookup.locator() if moment.lookup else None
            operation = Operation(moment.action, line, locator)
            own = steps[len(script.setup) :]
            # On a line that was read to its end, a spare action is a later pass of a loop.
            is_read = any(it.line == line or fit(it, moment) > 1 for it in script.operations)
            is_read = is_read and line not in script.unfollowed
            if is_read or any(it.operation == operation for it in own):
                continue
            step = added[at] = Step(operation)
            for sighting in recorded(self._library, take, [step], {0: at}).values():
                step.seen = Seen(relative(sighting.shot.path))
                self._fill(step, sighting, typed)
            later = [it for number, it in paired.items() if number > at and it in own]
            later += [it for it in own if it.operation.line > line]
            steps.insert(min(map(steps.index, later), default=len(steps)), step)
        return added


def _copies(steps: list[Step]) -> list[Step]:
    copies = {step: replace(step) for step in steps}
    for copy in copies.values():
        copy.opener = copy.opener and copies[copy.opener]
    return list(copies.values())


def _with_locator(operation: Operation, moment: Moment, takes: list[Take]) -> Operation:
    """A selector with holes gets its recorded value, unless that varies from run to run."""
    locator = operation.locator
    if moment.lookup is None or (locator and HOLE not in locator.by + locator.selector):
        return operation
    lookups = {
        it.lookup
        for take in takes
        for it in take.recording.steps
        if it.statement == moment.statement and fit(operation, it)
    }
    if len(lookups) > 1:
        return operation
    found = moment.lookup.locator()
    filled = (
        dataclasses.replace(locator, by=found.by, selector=found.selector) if locator else found
    )
    return replace(operation, locator=filled)
