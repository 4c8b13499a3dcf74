"""Which step a failed test was at, read from its traceback."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType, FunctionType

from atg.holes import could_equal
from intention.model import Action, Step, Test
from intention.screens.alignment import is_unknown
from intention.screens.statements import statement_at, statement_spans
from intention.wording.places import place_name

from .reports.evidence import sentence

Frames = list[tuple[FrameType, int]]  # each with its line, outermost first

_INNERMOST = 8  # frames: further out, a locator is as likely another step's
_MOST_PARTS = 8  # of a tuple or a dictionary that may be a locator


@dataclass(frozen=True, slots=True)
class Row:
    line: int | None  # None in the set-up
    text: str
    state: str  # done, FAILED, or "" for not reached


@dataclass(frozen=True, slots=True)
class Account:
    """A test's steps in words, and how far it came."""

    intention: str
    rows: list[Row]
    expected: str | None = None

    def lines(self) -> list[str]:
        rows = (f"  {row.state:6}  {row.line or 'set-up':>6}  {row.text}" for row in self.rows)
        return [self.intention, *rows, *filter(None, [self.expected])]


def account_of(test: Test, file: Path, frames: Frames | None = None) -> Account:
    """`frames` is the traceback, if the test failed."""
    steps = [*test.setup, *test.steps]
    done, failed = (len(steps), []) if frames is None else _progress(test, file, frames)
    rows = [
        Row(
            step.operation.line if position >= len(test.setup) else None,
            sentence(step),
            "FAILED" if step in failed else "done" if position < done else "",
        )
        for position, step in enumerate(steps)
    ]
    return Account(test.intention, rows, _expected(failed[0]) if failed else None)


def _progress(test: Test, file: Path, frames: Frames) -> tuple[int, list[Step]]:
    """How many steps were done, and the one that failed, or the few of which one did."""
    steps = [*test.setup, *test.steps]
    line = _failed_line(test, file, frames)
    if line is None:
        # A feature file has no frames, and a fixture may fail before any step.
        pool = steps if file.suffix == ".feature" else test.setup
        failed = [it for it in _likeliest(pool, frames) if any(_signs(it, frames))]
        return (steps.index(failed[0]) if failed else 0), failed
    if failed := _likeliest([it for it in test.steps if it.operation.line == line], frames):
        return steps.index(failed[0]), failed
    # An element may be found on one line and used on a later one.
    later = [it for it in test.steps if it.operation.line > line]
    failed = [it for it in later[:1] if _signs(it, frames)[0]]
    return len(steps) - len(later), failed


def _failed_line(test: Test, file: Path, frames: Frames) -> int | None:
    spans = statement_spans(file, test.script.line) if file.suffix == ".py" else []
    for frame, line in frames:
        if os.path.realpath(frame.f_code.co_filename) == os.path.realpath(file):
            number = statement_at(spans, line)
            if number is not None:
                return spans[number].start
    return None


def _likeliest(steps: list[Step], frames: Frames) -> list[Step]:
    def score(step: Step) -> tuple[object, ...]:
        return _signs(step, frames), not step.operation.is_optional

    best = max(map(score, steps), default=None)
    return [step for step in steps if score(step) == best]


def _signs(step: Step, frames: Frames) -> tuple[bool, bool, bool]:
    """Whether the traceback holds the step's selector, its calls and its own line."""
    operation, locator = step.operation, step.operation.locator
    is_known = locator is not None and not is_unknown(locator.selector)
    texts = {text for frame, _ in frames[-_INNERMOST:] for text in _texts(frame)}
    names = {frame.f_code.co_name for frame, _ in frames}
    places = {(Path(frame.f_code.co_filename).name, line) for frame, line in frames}
    place = operation.place
    is_in_calls = all(call.name in names or call.title for call in operation.calls)
    return (
        bool(is_known and locator and any(could_equal(locator.selector, it) for it in texts)),
        is_in_calls and any(call.name in names for call in operation.calls),
        place is not None and (Path(place.file).name, place.line) in places,
    )


def _texts(frame: FrameType) -> Iterator[str]:
    """A locator is a local string, or in a tuple or a dictionary. A wait's is in its closure."""
    for value in frame.f_locals.values():
        values = [value]
        if type(value) is FunctionType:
            with suppress(ValueError):  # a variable that has no value yet
                values += [cell.cell_contents for cell in value.__closure__ or ()]
        for held in values:
            parts = list(held.values()) if type(held) is dict else held
            parts = parts if type(parts) in (tuple, list) and len(parts) <= _MOST_PARTS else [held]
            yield from (part for part in parts if type(part) is str)


def _expected(step: Step) -> str | None:
    screen = step.screen or step.activity
    if screen is None or step.operation.action in (Action.LAUNCH, Action.DEVICE):
        return None
    name = place_name(screen, None) or f"the {screen.kind}"
    activity = f" ({step.activity.name})" if step.activity else ""
    opener = f", after: {step.opener.intention}" if step.opener else ""
    return f"Expected to be on {name}{activity}{opener}"
