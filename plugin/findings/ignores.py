"""`# atg-ignore: RULE` comments."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count, takewhile

from atg.errors import Problem
from intention.model import Finding, Script

from ..settings import suggest
from .sources import Source

_MARK = "atg-ignore"
_COMMENT = re.compile(rf"(?:#|//|/\*)\s*{_MARK}\b:?[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)?")


class Ignores:
    def __init__(self, source_of: Callable[[str], Source], rules: Collection[str]) -> None:
        self._source_of = source_of
        self._rules = rules
        self.problems: set[Problem] = set()

    def silences(self, finding: Finding, script: Script) -> bool:
        """Whether a comment on its test, its statement or its locator names its rule."""
        named = self._named(script.file, lambda source: _of_step(source, script, finding.line))
        if place := finding.place:
            named |= self._named(place.file, lambda source: _of_locator(source, place.line))
        return finding.rule in named

    def _named(self, file: str, lines_in: Callable[[Source], Iterable[int]]) -> set[str]:
        source = self._source_of(file)
        named = set()
        for line in lines_in(source) if _MARK in source.text else ():
            comments = (token.text for token in source.on(line) if token.kind == "comment")
            for listed in chain.from_iterable(map(_COMMENT.findall, comments)):
                names = [name.strip() for name in listed.split(",")]
                named.update(names)
                if set(names).isdisjoint(self._rules):
                    advice = suggest(names[0], list(self._rules))
                    self.problems.add(
                        Problem(file, f"line {line}: {_MARK} names no rule; {advice}")
                    )
        return named


def _of_step(source: Source, script: Script, line: int) -> Iterator[int]:
    header = range(script.first_line, source.statement(script.line).stop)
    # A flat script has no header: its first line is a statement like any other.
    for lines in (source.statement(line), *([] if script.name == "<module>" else [header])):
        yield from (*_above(source, lines.start), *lines)


def _of_locator(source: Source, line: int) -> Iterator[int]:
    """One statement may list many locators, so a comment on another of them does not count."""
    statement = source.statement(line)
    for own in (line, statement.start):
        yield from (*_above(source, own), own)
    if all(token.kind != "string" for token in source.on(statement[-1])):
        yield statement[-1]  # where a formatter leaves the comment of a line that it splits


def _above(source: Source, line: int) -> Iterator[int]:
    def is_comment(number: int) -> bool:
        return {token.kind for token in source.on(number)} == {"comment"}

    return takewhile(is_comment, count(line - 1, -1))
