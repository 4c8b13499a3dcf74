"""Which tests a change may break. When in doubt, a test is selected."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from os.path import realpath
from pathlib import PurePosixPath

from atg.paths import relative
from intention.model import Suite, Test

from . import footprints
from .difference import Difference
from .resources import changed_values, key_of
from .spread import Reached, Spread

__all__ = ["Difference", "affected"]

# Outside the app's sources and the suite's own files, these change no test's outcome.
_INERT = re.compile(
    r"(?i)(?:^|/)(?:\.(?!env|ci)\w[^/]*|docs?|fastlane|licen[cs]e[^/]*|notice|authors)(?:/|$)"
    r"|\.(?:md|rst|adoc|log|sarif|pyc|iml)$"
    r"|(?:^|/)(?:atg-[\w-]*(?:baseline|answers)\.json$|atg-recordings/)"
)
_TEST_FILE = re.compile(
    r"(?:^|/)(?:test_[^/]*\.py|[^/]*_test\.py|[^/]*Tests?\.java|[^/]*\.feature)$"
)
_TEST_SET = re.compile(r"(?:^|.*/)src/(?:test|androidTest)\w*/")


@dataclass(frozen=True, slots=True)
class _Change:
    name: str  # a file from the current folder, or a resource
    reached: Reached


def affected(suite: Suite, difference: Difference) -> list[tuple[Test, str]]:
    """The tests to run, in their order, each with the reason."""
    judge = _Judge(suite, difference)
    reasons = [next(judge.reasons(test), None) for test in suite.tests]
    sharing = defaultdict(list)
    for test, reason in zip(suite.tests, reasons, strict=True):
        if reason and not test.script.has_own_session:
            sharing[test.script.file, test.script.group].append(test.script.name)
    selected = []
    for test, reason in zip(suite.tests, reasons, strict=True):
        if not reason and (others := sharing.get((test.script.file, test.script.group))):
            reason = f"it may share a session with {others[0]}, which is selected"
        selected += [(test, reason)] if reason else []
    return selected


class _Judge:
    def __init__(self, suite: Suite, difference: Difference) -> None:
        self._app, self._base = app, base = difference.app, difference.base
        self._real: Callable[[str], str] = cache(realpath)
        self._spread = cache(Spread)
        own = {self._real(file) for test in suite.tests for file in test.script.files}
        sources = {*app.project.source_files, *base.project.source_files}
        self._changed = set(difference.files)
        self._own_changed = {self._path(file) for file in difference.files} & own
        self._changes: list[_Change] = []
        for file in difference.files:
            if file in sources:
                self._changes += self._in_source(file)
            elif not (self._path(file) in own or self._is_inert(file, own)):
                self._changes.append(_Change(self._relative(file), Reached(is_everywhere=True)))

    def reasons(self, test: Test) -> Iterator[str]:
        """The most telling first."""
        script = test.script
        for file in (script.file, *script.files):
            if self._real(file) in self._own_changed:
                yield f"{'its file' if file == script.file else f'it uses {file}, which'} changed"
        if self._changes:
            yield from self._in_app(test)
        if (self._changes or (self._own_changed and script.unfollowed)) and (
            doubt := footprints.doubt_about(test)
        ):
            yield doubt

    def _in_app(self, test: Test) -> Iterator[str]:
        steps = list(footprints.steps_of(test))
        for step, line in steps:
            place = step.widget.place if step.widget else None
            if place and place.file in self._changed:
                yield f"{self._relative(place.file)} changed, which has a widget of line {line}"
            for file in sorted(footprints.code_of(step) & self._changed):
                yield f"{self._relative(file)} changed, which handles a step of line {line}"
        screens = footprints.screens_of(test, self._app)
        for change in self._changes:
            for name in sorted(change.reached.screens & screens.keys()):
                yield f"{change.name} changed, which is part of {name.rpartition('.')[2]}"
            for step, line in steps:
                if step.handler and step.handler.place.file in change.reached.files:
                    yield f"{change.name} changed, which a handler of line {line} may use"
        for change in (it for it in self._changes if it.reached.is_everywhere):
            yield f"{change.name} changed, which may bear on any screen"

    def _in_source(self, file: str) -> Iterator[_Change]:
        versions = [it for it in (self._app, self._base) if it.project.files.has(file)]
        key = key_of(file)
        if key and key.startswith("values/"):
            for value in changed_values(file, self._base, self._app):
                reached = self._spread(self._app).of(value)
                # What is no longer used had its users in the earlier version.
                if not (reached.screens or self._app.project.resources.has(*value.split("/", 1))):
                    reached = self._spread(self._base).of(value)
                yield _Change(f"@{value}", reached)
        elif key or file in versions[0].project.code_files:
            yield _Change(self._relative(file), self._spread(versions[0]).of(key or file))
        else:
            yield _Change(self._relative(file), Reached(is_everywhere=True))

    def _is_inert(self, file: str, own: set[str]) -> bool:
        """Documents, other tests, and the app's own unit tests."""
        if test_set := _TEST_SET.match(file):
            top = PurePosixPath(self._path(test_set[0]))
            if not any(PurePosixPath(path).is_relative_to(top) for path in own):
                return True
        return bool(_INERT.search(file) or _TEST_FILE.search(file))

    def _path(self, file: str) -> str:
        return self._real(str(self._app.project.root / file))

    def _relative(self, file: str) -> str:
        return relative(self._app.project.root / file)
