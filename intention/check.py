"""The second job: which steps of an explained suite can no longer happen."""

from collections.abc import Sequence

from msgspec.structs import replace

from atg.app import App
from atg.errors import contained
from intention.model import Finding, Severity, Suite, Test
from intention.rules import RULES, stale_locator
from intention.rules.idle import unused_locators
from intention.rules.mismatch import mismatch
from intention.rules.review import Review
from intention.rules.rule import Fault
from intention.screens.testimony import heard
from intention.walking import Progress


def check(
    suite: Suite,
    app: App,
    *,
    base: App | None = None,
    progress: Progress | None = None,
) -> list[Finding]:
    """The findings of every rule, in the order of the tests. `base` is an earlier `app`."""
    checking = Check(suite.as_read(), app, base)
    return checking.around(checking.of(checking.review.suite.tests, progress))


class Check:
    def __init__(self, suite: Suite, app: App, base: App | None) -> None:
        self.review = Review(suite, app, base)
        self._mismatch = None if app.is_empty else mismatch(self.review)
        self.review.is_comparable = not (app.is_empty or self._mismatch)

    def of(self, tests: Sequence[Test], progress: Progress | None) -> list[Finding]:
        """The findings in these of the suite's tests."""
        findings = []
        for done, test in enumerate(tests, 1):
            lost = f"the test on line {test.script.line} is not checked"
            with contained(self.review.suite.problems.append, test.script.file, lost):
                findings += sorted(_findings(test, self.review), key=lambda it: it.line)
            if progress:
                progress(done, len(tests))
        return findings

    def around(self, of_tests: Sequence[Finding]) -> list[Finding]:
        """The findings of all the tests, with those about the suite as a whole."""
        first = [self._mismatch] if self._mismatch else []
        last = unused_locators(self.review) if self.review.is_comparable else ()
        before, after = (
            [_placed(stale_locator.RULE.name, fault, test) for test, fault in faults]
            for faults in (first, last)
        )
        return list(dict.fromkeys((*before, *of_tests, *after)))


def _findings(test: Test, review: Review) -> list[Finding]:
    """A widget that is not found has one cause, which is the first rule's unless it is unsure."""
    kept: dict[object, tuple[str, Fault]] = {}
    for name, rule in RULES.items():
        for fault in filter(None, (heard(name, it) for it in rule.find(test, review))):
            key = fault.step if rule.is_about_widgets else fault
            if key not in kept or kept[key][1].severity is Severity.NOTE:
                kept[key] = name, fault
    found = [_placed(name, fault, test) for name, fault in kept.values()]
    if test.script.is_excused:
        return [replace(it, severity=Severity.NOTE) for it in found]
    return found


def _placed(rule: str, fault: Fault, test: Test) -> Finding:
    script, operation = test.script, fault.step.operation if fault.step else None
    locator = operation.locator if operation else fault.unused
    written = (locator.place if locator else None) or (operation.place if operation else None)
    return Finding(
        rule=rule,
        severity=fault.severity,
        file=script.file,
        line=operation.line if operation and fault.step in test.steps else script.line,
        test=script.name,
        message=fault.message,
        fix=fault.fix,
        locator=locator,
        place=fault.place or written,
        evidence=fault.evidence,
        is_unused=fault.unused is not None,
    )
