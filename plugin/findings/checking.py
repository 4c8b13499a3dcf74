"""Runs the rules, on only the test files that have changed where that is possible."""

from collections.abc import Sequence

from msgspec import Struct

from atg.app import App
from intention.check import Check, check
from intention.model import Finding, Suite, Test

from ..inputs import Inputs
from ..output import progress
from ..portions import by_file
from ..repeats import Repeats


class _Found(Struct):
    findings: list[Finding]
    texts: list[str]  # of which a rule asked whether the suite types them


class _Checking:
    def __init__(self, check: Check) -> None:
        self._check = check

    def result(self, tests: Sequence[Test]) -> _Found:
        asked = self._check.review.maybe_typed
        asked.clear()
        return _Found(self._check.of(tests, None), sorted(asked))

    def setting(self, result: _Found) -> object:
        review = self._check.review
        return review.is_comparable, list(map(review.is_typed, result.texts))


def checked(
    inputs: Inputs, base: App | None, repeats: Repeats | None, question: object
) -> tuple[Suite, list[Finding]]:
    if repeats is None or inputs.needs_all_steps:
        with progress("tests checked") as advance:
            return inputs.suite, check(inputs.suite, inputs.app, base=base, progress=advance)
    checks: list[Check] = []  # the last is of the suite that `by_file` gives

    def job_for(suite: Suite) -> _Checking:
        checks.append(Check(suite, inputs.app, base))
        return _Checking(checks[-1])

    suite, found = by_file(inputs, repeats, question, _Found, job_for, base)
    of_tests = [finding for each in found.values() for finding in each.findings]
    return suite, checks[-1].around(of_tests)
