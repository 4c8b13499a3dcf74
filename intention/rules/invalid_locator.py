"""A locator that is malformed."""

from collections.abc import Iterator

from intention.locators import InvalidLocator
from intention.locators.strategies import query_of
from intention.model import Severity, Test

from .review import Review
from .rule import Fault, Rule


def _find(test: Test, _: Review) -> Iterator[Fault]:
    for step in (*test.setup, *test.steps):
        try:
            if step.operation.locator:
                query_of(step.operation.locator)
        except InvalidLocator as fault:
            yield Fault(step, Severity.ERROR, fault.cause, fault.mended and fault.mended.selector)


RULE = Rule(
    "invalid-locator",
    "Malformed, or the wrong strategy or package for what it names",
    "Appium refuses the locator, or it cannot match the widget that it names.",
    _find,
)
