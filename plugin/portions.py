"""Works only on the test files whose steps have changed, as long as the app has not.

The results of the other files are taken from the run before.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from atg.app import App
from atg.errors import Problem
from intention.flavours import flavours_of
from intention.model import Script, Step, Suite, Test
from intention.scripts.candidates import SUFFIXES
from intention.secrets import Secrets
from intention.walking import Walked, unworded, walk_all

from .inputs import Inputs
from .output import progress
from .repeats import Repeats, encode
from .watch import spellings

T = TypeVar("T")


class Job(Protocol[T]):
    """Work on a suite in which only the tests that it is given have been walked."""

    def result(self, tests: Sequence[Test]) -> T:
        """For the tests of one file. It must hold no secret."""

    def setting(self, result: T) -> object:
        """What the other files contribute to a result. It is kept while this is the same."""


class _Portion(Struct, Generic[T]):
    steps: bytes  # a digest of the file's tests as they were read
    setting: bytes  # a digest of those, and of what else in the suite bears on the result
    secret: list[list[int]]  # for each test, the steps that type a secret
    result: T


class _Kept(Struct, Generic[T]):
    portions: dict[str, _Portion[T]] = {}
    problems: set[Problem] = set()  # the app's


def by_file(
    inputs: Inputs,
    repeats: Repeats,
    question: object,
    kind: type[T],
    job_for: Callable[[Suite], Job[T]],
    base: App | None = None,
) -> tuple[Suite, dict[str, T]]:
    """The unworded suite, and the result of each of its files."""
    files = _Files(inputs)
    kept = repeats.recall(question, _Kept[kind]) or _Kept()  # type: ignore[valid-type]
    known = {file: it for file, it in kept.portions.items() if it.steps == files.digest(file)}
    run = _Run(files, known, job_for)
    # A bad file of the app that was not met again may or may not lie in the other tests' way.
    current = run.current() if kept.problems.issubset(inputs.app.problems) else {}
    if len(current) < len(known):
        run = _Run(files, current, job_for)
    kept = _Kept(run.portions(), set(inputs.app.problems))
    repeats.remember(question, kept, files.own(filter(None, (inputs.app, base))))
    run.suite.problems[:] = sorted({*run.suite.problems, *inputs.app.problems})
    return run.suite, run.results


class _Files:
    """The suite as it was read."""

    def __init__(self, inputs: Inputs) -> None:
        self.app = inputs.app
        self.all, self.problems = inputs.scripts
        self.scripts: dict[str, list[Script]] = {}
        for script in self.all:
            self.scripts.setdefault(script.file, []).append(script)
        self._digests = {file: hashlib.sha256(_bytes_of(it)) for file, it in self.scripts.items()}

    def digest(self, file: str, *more: object) -> bytes:
        """With the whole of a file's tests in it, it gives no way to guess a secret."""
        digest = self._digests.get(file, hashlib.sha256()).copy()
        digest.update(ascii(more).encode())
        return digest.digest()

    def own(self, versions: Iterable[App]) -> set[str]:
        """The sources whose edits bear on results only through the tests as they are read."""
        read = {file for script in self.all for file in (script.file, *script.files)}
        projects = (it.project for it in versions)
        apps = {os.path.normpath(f"{it.root}/{file}") for it in projects for file in it.code_files}
        return {
            file
            for file in read
            if file.endswith(SUFFIXES)
            and not file.endswith("setup.py")  # it may pin the client
            and apps.isdisjoint(spellings(file))
        }


class _Run(Generic[T]):
    """Works on the files that are not `known`."""

    def __init__(
        self, files: _Files, known: Mapping[str, _Portion[T]], job_for: Callable[[Suite], Job[T]]
    ) -> None:
        self._files, self._known = files, known
        problems = list(files.problems)
        with progress("tests") as advance:
            changed = [script for script in files.all if script.file not in known]
            walked = walk_all(changed, files.app, problems, advance)
        for file, portion in known.items():
            walked += map(_unwalked, files.scripts[file], portion.secret)
        order = {file: number for number, file in enumerate(files.scripts)}
        walked.sort(key=lambda it: order[it[0].file])
        self._secrets = Secrets(walked)
        self.suite = unworded(walked, self._secrets, problems)
        self._tests: dict[str, list[Test]] = {}
        for test in self.suite.tests:
            self._tests.setdefault(test.script.file, []).append(test)
        self._job = job_for(self.suite)
        self._shared = ascii((sorted(self._secrets.values), flavours_of(files.all)))
        self.results = self._results()

    def current(self) -> dict[str, _Portion[T]]:
        """The known files on which no edit to another one bears."""
        return {
            file: portion
            for file, portion in self._known.items()
            if portion.setting == self._setting(file, portion.result)
        }

    def _setting(self, file: str, result: T) -> bytes:
        return self._files.digest(file, self._shared, self._job.setting(result))

    def _results(self) -> dict[str, T]:
        results = {}
        with progress("test files") as advance:
            for done, (file, tests) in enumerate(self._tests.items(), 1):
                known = self._known.get(file)
                results[file] = known.result if known else self._job.result(tests)
                advance(done, len(self._tests))
        return results

    def portions(self) -> dict[str, _Portion[T]]:
        """None after a fault of ours, which may have left other tests with half an answer."""
        if self.suite.problems != self._files.problems:
            return {}
        return {
            file: _Portion(
                self._files.digest(file),
                self._setting(file, result),
                list(map(self._secret_steps, self._tests[file])),
                result,
            )
            for file, result in self.results.items()
        }

    def _secret_steps(self, test: Test) -> list[int]:
        steps = enumerate((*test.setup, *test.steps))
        return [number for number, step in steps if step in self._secrets.steps]


def _bytes_of(scripts: list[Script]) -> bytes:
    try:
        return encode(scripts)
    except (UnicodeError, OverflowError):  # half of a surrogate pair, or a huge index
        return ascii(scripts).encode()


def _unwalked(script: Script, secret: list[int]) -> Walked:
    steps = [
        Step(replace(operation, is_secret=True) if number in secret else operation)
        for number, operation in enumerate((*script.setup, *script.operations))
    ]
    return script, steps[: len(script.setup)], steps[len(script.setup) :]
