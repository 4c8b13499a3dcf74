"""XPath as suites write it, reduced to a query. Anything rarer is left to a full engine."""

from __future__ import annotations

import re

from atg.model import HOLE
from intention.locators import patterns
from intention.locators.query import (
    CLASS,
    MAX_NESTING,
    AllOf,
    AnyOf,
    Axis,
    Compare,
    Condition,
    Foreign,
    Has,
    Hop,
    Not,
    Op,
    Path,
    Position,
    Query,
)
from intention.locators.tokens import Tokens

_STRING = r"""'(?:[^']|'')*+'|"(?:[^"]|"")*+\""""
_NAME = rf"(?:[^\W\d]|{HOLE})[\w.\-{HOLE}]*"
_TOKEN = re.compile(rf"{_STRING}|{_NAME}|[0-9]+|//|::|\.\.|!=|\S")
_FUNCTIONS = {op.value: op for op in (Op.CONTAINS, Op.STARTS_WITH, Op.ENDS_WITH, Op.MATCHES)}
_AXES = {axis.value: axis for axis in Axis if axis not in (Axis.ANYWHERE, Axis.FOUND)}


class _Beyond(Exception):
    """The expression is malformed, or uses more of XPath than a query can hold."""


def parse_xpath(source: str) -> Query:
    parser = _Parser(Tokens(_TOKEN, source))
    try:
        return parser.whole()
    except _Beyond:
        return Foreign(source)


def simplified(source: str) -> tuple[Path, ...]:
    """The nearest query to a Foreign one: the same, less the filters that a query cannot hold."""
    try:
        return _Parser(Tokens(_TOKEN, source), skips_filters=True).whole()
    except _Beyond:
        return ()


def mend_xpath(source: str) -> str:
    """The source with the common slips put right."""
    pieces = re.split(f"({_STRING})", re.sub("[\u2018\u2019]|[\u201c\u201d]", "'", source))
    for index in range(0, len(pieces), 2):
        piece = re.sub(r"/\s*\[", "/*[", pieces[index]).replace("==", "=").replace("$", ".")
        piece = re.sub(r"&&|\bAND\b", " and ", re.sub(r"\|\||\bOR\b", " or ", piece))
        pieces[index] = re.sub(r"(contains\(@[\w-]+)\s*=", r"\1,", piece)
    closers = []
    for character in "".join(pieces[::2]):
        if character in "([":
            closers.append(")" if character == "(" else "]")
        elif closers and character == closers[-1]:
            closers.pop()
    return "".join(pieces).rstrip("/; ") + "".join(reversed(closers))


class _Parser:
    def __init__(self, tokens: Tokens, skips_filters: bool = False) -> None:
        self._tokens = tokens
        self._skips_filters = skips_filters
        self._depth = 0

    def whole(self) -> tuple[Path, ...]:
        paths = [self._path()]
        while self._tokens.accept("|"):
            paths.append(self._path())
        self._expect("")
        return tuple(paths)

    def _path(self) -> Path:
        tokens = self._tokens
        self._descend()
        hops: list[Hop] = []
        if tokens.accept("("):
            hops += self._path()
            self._expect(")")
            hops.append(Hop(Axis.FOUND, self._filters()))
        elif tokens.peek() not in ("/", "//"):
            hops += self._hops(is_deep=False)
        while tokens.peek() in ("/", "//"):
            hops += self._hops(is_deep=tokens.take() == "//")
        self._depth -= 1
        return tuple(hops)

    def _hops(self, is_deep: bool) -> list[Hop]:
        tokens = self._tokens
        axis = Axis.CHILD
        test: tuple[Compare, ...] = ()
        if tokens.peek() in (".", ".."):
            axis = Axis.SELF if tokens.take() == "." else Axis.PARENT
        else:
            if tokens.peek(1) == "::" and tokens.peek() in _AXES:
                axis = _AXES[tokens.take()]
                tokens.take()
            if not (tokens.accept("*") or tokens.accept("node", "(", ")")):
                test = (Compare(CLASS, Op.EQUALS, self._name()),)
        filters = (*test, *self._filters())
        if is_deep and axis is Axis.CHILD:
            return [Hop(Axis.ANYWHERE, filters)]
        return [*([Hop(Axis.DESCENDANT_OR_SELF)] if is_deep else []), Hop(axis, filters)]

    def _filters(self) -> tuple[Condition | Position, ...]:
        filters: list[Condition | Position] = []
        while self._tokens.accept("["):
            start, depth = self._tokens.offset, self._depth
            try:
                found = self._position() or self._any()
                self._expect("]")
                filters.append(found)
            except _Beyond:
                if not self._skips_filters:
                    raise
                self._tokens.offset, self._depth = start, depth
                self._skip_filter()
        return tuple(filters)

    def _skip_filter(self) -> None:
        depth = 1
        while depth and self._tokens.peek():
            depth += {"[": 1, "]": -1}.get(self._tokens.take(), 0)

    def _position(self) -> Position | None:
        tokens = self._tokens
        tokens.accept("position", "(", ")", "=")
        if tokens.accept("last", "(", ")"):
            return Position(-1 - (self._number() if tokens.accept("-") else 0))
        if tokens.peek() == HOLE and tokens.peek(1) == "]":
            tokens.take()
            return Position(None)
        return Position(self._number(least=1) - 1) if tokens.peek().isdecimal() else None

    def _any(self) -> Condition:
        self._descend()
        parts = [self._all()]
        while self._tokens.accept("or"):
            parts.append(self._all())
        self._depth -= 1
        return AnyOf(tuple(parts)) if len(parts) > 1 else parts[0]

    def _all(self) -> Condition:
        parts = [self._condition()]
        while self._tokens.accept("and"):
            parts.append(self._condition())
        return AllOf(tuple(parts)) if len(parts) > 1 else parts[0]

    def _condition(self) -> Condition:
        tokens = self._tokens
        is_negated = tokens.accept("not", "(")
        if is_negated or tokens.accept("("):
            inner = self._any()
            self._expect(")")
            return Not(inner) if is_negated else inner
        if tokens.peek() in _FUNCTIONS and tokens.peek(1) == "(":
            return self._function()
        if tokens.peek() != "@":
            if tokens.peek() in ("/", "//"):
                raise _Beyond
            return Has(self._path())
        attribute = self._attribute()
        exists = Compare(attribute, Op.EXISTS)
        if tokens.peek() not in ("=", "!="):
            return exists
        is_negated = tokens.take() == "!="
        is_index = attribute == "index" and tokens.peek().isdecimal()
        equals = Compare(attribute, Op.EQUALS, str(self._number()) if is_index else self._string())
        return AllOf((exists, Not(equals))) if is_negated else equals

    def _function(self) -> Compare:
        op = _FUNCTIONS[self._tokens.take()]
        self._expect("(")
        attribute = self._attribute()
        self._expect(",")
        value = self._string()
        if op is Op.MATCHES:
            value = f"(?{self._string()}){value}" if self._tokens.accept(",") else value
            patterns.compiled(value)
        self._expect(")")
        return Compare(attribute, op, value)

    def _attribute(self) -> str:
        self._expect("@")
        return self._name()

    def _name(self) -> str:
        if not re.fullmatch(_NAME, self._tokens.peek()) or self._tokens.peek(1) == "(":
            raise _Beyond
        return self._tokens.take()

    def _string(self) -> str:
        token = self._tokens.take()
        if token == HOLE:
            return token
        if len(token) < 2 or token[0] not in "'\"":
            raise _Beyond
        return token[1:-1].replace(token[0] * 2, token[0])

    def _number(self, least: int = 0) -> int:
        token = self._tokens.take()
        if not re.fullmatch("[0-9]{1,9}", token) or int(token) < least:
            raise _Beyond
        return int(token)

    def _expect(self, token: str) -> None:
        if self._tokens.take() != token:
            raise _Beyond

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise _Beyond
