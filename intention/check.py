"""The second job: which steps of an explained suite can no longer happen."""

from collections.abc import Callable

from atg.app import App
from atg.errors import contained
from intention.model import Finding, Severity, Suite, Test
from intention.rules import RULES, stale_locator
from intention.rules.idle import unused_locators
from intention.rules.mismatch import mismatch
from intention.rules.review import Review
from intention.rules.rule import Fault
from intention.screens.testimony import heard


def check(
    suite: Suite,
    app: App,
    *,
    base: App | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """The findings of every rule, in the order of the tests. `base` is an earlier `app`."""
    suite = suite.as_read()
    review, findings = Review(suite, app, base), []
    if app.is_empty:
        review.is_comparable = False
    elif unrelated := mismatch(review):
        test, fault = unrelated
        findings.append(_placed(stale_locator.RULE.name, fault, test))
        review.is_comparable = False
    for done, test in enumerate(suite.tests, 1):
        lost = f"the test on line {test.script.line} is not checked"
        with contained(suite.problems.append, test.script.file, lost):
            findings += sorted(_findings(test, review), key=lambda it: it.line)
        if progress:
            progress(done, len(suite.tests))
    for test, fault in unused_locators(review) if review.is_comparable else ():
        findings.append(_placed(stale_locator.RULE.name, fault, test))
    return list(dict.fromkeys(findings))


def _findings(test: Test, review: Review) -> list[Finding]:
    """A widget that is not found has one cause, which is the first rule's unless it is unsure."""
    kept: dict[object, tuple[str, Fault]] = {}
    for name, rule in RULES.items():
        for fault in filter(None, (heard(name, it) for it in rule.find(test, review))):
            key = fault.step if rule.is_about_widgets else fault
            if key not in kept or kept[key][1].severity is Severity.NOTE:
                kept[key] = name, fault
    return [_placed(name, fault, test) for name, fault in kept.values()]


def _placed(rule: str, fault: Fault, test: Test) -> Finding:
    script, operation = test.script, fault.step.operation if fault.step else None
    locator = operation.locator if operation else None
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
    )
