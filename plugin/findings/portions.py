"""Checks only the test files whose steps have changed, as long as the app has not.

The findings of the others are taken from the run before.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from atg.app import App
from atg.errors import Problem
from intention.check import Check
from intention.flavours import flavours_of
from intention.model import Finding, Script, Step, Suite
from intention.scripts.candidates import SUFFIXES
from intention.secrets import Secrets
from intention.walk.finder import asked_ids
from intention.walking import Walked, unworded, walk_all

from ..inputs import Inputs
from ..output import progress
from ..repeats import Repeats, encode


class _Portion(Struct):
    """What was found in one test file."""

    steps: bytes  # a digest of its tests as they were read
    setting: bytes  # a digest of those, and of what else in the suite bears on their findings
    secret: list[list[int]]  # for each test, the steps that type a secret
    findings: list[Finding]


class _Kept(Struct):
    portions: dict[str, _Portion] = {}
    typed: dict[str, bool] = {}  # what the rules were told of the texts that the suite types
    problems: list[Problem] = []  # the app's


def check_changed(
    inputs: Inputs, base: App | None, repeats: Repeats, question: object
) -> tuple[Suite, list[Finding]]:
    """The suite, with nothing known of the steps that were not walked, and all its findings."""
    files = _Files(inputs)
    kept = repeats.recall(question, _Kept) or _Kept()
    known = {file: it for file, it in kept.portions.items() if it.steps == files.digest(file)}
    while True:
        run = _Run(files, base, known)
        valid = run.still_valid(kept.typed)
        if len(valid) == len(known):
            break
        known = valid
    found = run.findings()
    if known:
        inputs.app.project.problems.extend(kept.problems)
    typed = (kept.typed if known else {}) | run.check.review.typed_answers
    repeats.remember(question, _Kept(run.portions(found), typed, inputs.app.problems), files.own)
    by_test = [finding for findings in found.values() for finding in findings]
    return run.suite, run.check.around(by_test)


class _Files:
    """The suite as it was read, file by file."""

    def __init__(self, inputs: Inputs) -> None:
        self.app = inputs.app
        self.all, self.problems = inputs.scripts
        self.scripts: dict[str, list[Script]] = {}
        for script in self.all:
            self.scripts.setdefault(script.file, []).append(script)
        self._encoded = {file: encode(scripts) for file, scripts in self.scripts.items()}

    def digest(self, file: str, *more: object) -> bytes:
        """With the whole of the tests in it, it gives no way to guess a secret."""
        return hashlib.sha256(encode(more) + self._encoded.get(file, b"")).digest()

    @property
    def own(self) -> set[str]:
        """The sources whose edits bear on the findings only through the tests as they are read."""
        project = self.app.project
        read = {file for script in self.all for file in (script.file, *script.files)}
        apps = {os.path.normpath(f"{project.root}/{file}") for file in project.code_files}
        sources = (file for file in read if file.endswith(SUFFIXES))
        return {file for file in sources if os.path.realpath(file) not in apps}


class _Run:
    """Walks the files that are not `known`."""

    def __init__(self, files: _Files, base: App | None, known: dict[str, _Portion]) -> None:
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
        self.check = Check(self.suite, files.app, base)
        self._shared = encode(
            (sorted(self._secrets.values), self.check.review.is_comparable, flavours_of(files.all))
        )

    def still_valid(self, typed: dict[str, bool]) -> dict[str, _Portion]:
        if any(self.check.review.is_typed(text) != answer for text, answer in typed.items()):
            return {}
        return {
            file: portion
            for file, portion in self._known.items()
            if portion.setting == self._setting(file, portion.findings)
        }

    def _setting(self, file: str, findings: Sequence[Finding]) -> bytes:
        # No id that another test uses is suggested as a replacement.
        is_about_ids = any(it.locator and asked_ids(it.locator) for it in findings)
        taken = sorted(self.check.review.asked_ids) if is_about_ids else []
        return self._files.digest(file, self._shared, taken)

    def findings(self) -> dict[str, list[Finding]]:
        found: dict[str, list[Finding]] = {file: [] for file in self._files.scripts}
        found |= {file: portion.findings for file, portion in self._known.items()}
        tests = [test for test in self.suite.tests if test.script.file not in self._known]
        with progress("tests checked") as advance:
            for finding in self.check.of(tests, advance):
                found[finding.file].append(finding)
        return found

    def portions(self, found: dict[str, list[Finding]]) -> dict[str, _Portion]:
        """A file with a problem is not kept, so that the problem is told again."""
        secret: dict[str, list[list[int]]] = {file: [] for file in found}
        for test in self.suite.tests:
            steps = enumerate((*test.setup, *test.steps))
            secret[test.script.file].append([at for at, it in steps if it in self._secrets.steps])
        troubled = {problem.file for problem in self.suite.problems}
        return {
            file: _Portion(self._files.digest(file), self._setting(file, it), secret[file], it)
            for file, it in found.items()
            if file not in troubled
        }


def _unwalked(script: Script, secret: list[int]) -> Walked:
    steps = [
        Step(replace(operation, is_secret=True) if at in secret else operation)
        for at, operation in enumerate((*script.setup, *script.operations))
    ]
    return script, steps[: len(script.setup)], steps[len(script.setup) :]
