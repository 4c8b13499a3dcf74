"""An explained suite for the terminal."""

from collections.abc import Iterator

from intention.model import Step, Suite, Test

from ..terminal import Line
from . import evidence

_GUTTER = 5


def lines(suite: Suite) -> Iterator[Line]:
    for test in suite.tests:
        yield from _test(test)
        yield []
    yield [(evidence.totals(suite), "bold")]


def _test(test: Test) -> Iterator[Line]:
    script = test.script
    yield [(f"{script.file}:{script.line} ", "cyan"), (evidence.title(script), "bold cyan")]
    yield [(test.intention, "bold green")]
    for number, step in enumerate(test.setup):
        yield [(f"{'' if number else 'setup':>{_GUTTER}}  {evidence.sentence(step)}", "dim")]
    for line, summary, steps in evidence.by_statement(test):
        gutter = f"{line:>{_GUTTER}}  "
        if summary:
            yield [(gutter, "cyan"), (summary, "")]
            gutter = " " * len(gutter) + "- "
        for step in steps:
            yield from _step(step, gutter)
    if warning := evidence.unfollowed(test):
        yield [(f"{'':{_GUTTER}}  {warning}", "yellow")]


def _step(step: Step, gutter: str) -> Iterator[Line]:
    yield [(gutter, "cyan"), (evidence.sentence(step), "")]
    for fact in evidence.facts(step):
        text = f"{'':{len(gutter)}}  {fact.label:<9}{fact.text}"
        yield [(text, "yellow" if fact.is_doubt else "dim")]
