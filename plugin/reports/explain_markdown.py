"""An explained suite as a Markdown page, one table a test."""

import re
from collections.abc import Iterator
from itertools import groupby

from intention.model import Step, Suite, Test

from ..output import printable
from . import evidence

_COLUMNS = ("widget", "handler", "leads to")
# Besides Markdown's own: GitHub's mentions, maths, emoji codes and bare links.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!@$]|:(?=//|[a-z+_-]+:)|(?<=www)\.")


def lines(suite: Suite) -> Iterator[str]:
    yield from ("# Test intentions", "", evidence.totals(suite))
    for file, tests in groupby(suite.tests, key=lambda test: test.script.file):
        yield from ("", f"## {escape(file)}")
        for test in tests:
            yield from _test(test)


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _test(test: Test) -> Iterator[str]:
    yield from ("", f"### {escape(evidence.title(test.script))}", "")
    yield from (f"**Intention:** {escape(test.intention)}", "")
    yield _row("Line", "Step", *(column.capitalize() for column in _COLUMNS))
    yield _row(*["---"] * (2 + len(_COLUMNS)))
    for step in test.setup:
        yield _row("setup", *_cells(step))
    for line, summary, steps in evidence.by_statement(test):
        if summary:
            yield _row(str(line), escape(summary), *[""] * len(_COLUMNS))
        for step in steps:
            yield _row("" if summary else str(line), *_cells(step))
    if warning := evidence.unfollowed(test):
        yield from ("", f"{warning}.")


def _cells(step: Step) -> list[str]:
    facts = {fact.label: fact.text for fact in evidence.facts(step)}
    return [escape(evidence.sentence(step)), *(escape(facts.get(name, "")) for name in _COLUMNS)]


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
