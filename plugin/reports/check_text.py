"""Findings for the terminal: the message, the source, the app's evidence and the fix."""

import unicodedata
from collections.abc import Iterator

from intention.model import Severity

from ..findings.result import Diagnostic, Frame, Result
from ..output import count, printable
from ..terminal import Line
from .findings import evidence_line

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_MARGIN = "blue"
_STEPS_LISTED = 10


def lines(result: Result, *, with_notes: bool) -> Iterator[Line]:
    for diagnostic in result.diagnostics(with_notes=with_notes):
        yield from _diagnostic(diagnostic, result)
        yield []


def _diagnostic(diagnostic: Diagnostic, result: Result) -> Iterator[Line]:
    finding, cause = diagnostic.finding, diagnostic.cause
    style = f"bold {_COLOURS[finding.severity]}"
    gutter = " " * len(str(cause.place.line))

    def remark(label: str, text: str) -> Line:
        return [(f"{gutter} = ", _MARGIN), (f"{label}: ", "bold"), (text, "")]

    yield [(f"{finding.severity}[{finding.rule}]", style), (f": {diagnostic.headline}", "bold")]
    yield from _frame(cause, gutter, style)
    steps = list(dict.fromkeys((it.step.place, it.finding.test) for it in diagnostic.steps))
    if len(steps) == 1:
        place, test = steps[0]
        yield remark("test", test if place == cause.place else f"{test}, {place.file}:{place.line}")
    elif steps:
        yield remark("affects", count(len(diagnostic.tests), "test"))
        for place, test in steps[:_STEPS_LISTED]:
            yield [(f"{gutter}     {test}, {place.file}:{place.line}", "")]
        if len(steps) > _STEPS_LISTED:
            yield [(f"{gutter}     and {len(steps) - _STEPS_LISTED} more (see --format json)", "")]
    for evidence in finding.evidence:
        yield remark("app", evidence_line(evidence, result))
    if finding.fix:
        yield remark("help", finding.fix)


def _frame(frame: Frame, gutter: str, style: str) -> Iterator[Line]:
    place, (before, marked, after) = frame.place, frame.parts
    yield [(f"{gutter}--> ", _MARGIN), (f"{place.file}:{place.line}:{frame.columns[0]}", "")]
    if marked:
        yield [(f"{gutter} |", _MARGIN)]
        yield [(f"{place.line} | ", _MARGIN), (before + marked + after, "")]
        yield [(f"{gutter} | ", _MARGIN), (" " * _width(before) + "^" * _width(marked), style)]


def _width(text: str) -> int:
    letters = (letter for letter in printable(text) if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
