"""The second job: which steps of an explained suite can no longer happen."""

from collections.abc import Callable

from atg.app import App
from intention.model import Finding, Suite, Test
from intention.rules import RULES
from intention.rules.review import Review
from intention.rules.rule import Fault


def check(
    suite: Suite,
    app: App,
    *,
    base: App | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Finding]:
    """The findings of every rule, in the order of the tests. `base` is an earlier `app`."""
    review, findings = Review(suite, app, base), []
    for done, test in enumerate(suite.tests, 1):
        faults = ((name, it) for name, rule in RULES.items() for it in rule.find(test, review))
        findings += sorted((_placed(*it, test) for it in faults), key=lambda it: it.line)
        if progress:
            progress(done, len(suite.tests))
    return list(dict.fromkeys(findings))


def _placed(rule: str, fault: Fault, test: Test) -> Finding:
    script, operation = test.script, fault.step.operation if fault.step else None
    locator = operation.locator if operation else None
    line = operation.line if operation and fault.step in test.steps else script.line
    place = fault.place or (locator and locator.place) or (operation.place if operation else None)
    return Finding(
        rule,
        fault.severity,
        script.file,
        line,
        script.name,
        fault.message,
        fault.fix,
        locator,
        place,
        fault.evidence,
    )
