"""Full XPath 2, for the expressions that a query cannot hold. Slow to import, so rarely loaded."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

from elementpath import ElementPathError, XPath2Parser, XPathContext
from lxml import etree

from atg.model import Widget
from atg.source.files import NOT_XML
from intention.locators import patterns
from intention.locators.query import InvalidLocator
from intention.locators.values import tag_of

MAX_VISITS = 100_000
_TOO_MUCH = f"its XPath takes more than {MAX_VISITS:,} steps on one screen"


class _Parser(XPath2Parser):
    """Runs regular expressions under our time limit."""


class _Context(XPathContext):
    """Counts its copies: one is made for each node that a predicate is tried on."""

    def __init__(self, root: Any, *arguments: Any, **keywords: Any) -> None:
        super().__init__(root, *arguments, **keywords)
        self.visits = count()

    def __copy__(self) -> XPathContext:
        if next(self.visits) > MAX_VISITS:
            raise InvalidLocator(_TOO_MUCH)
        copy: _Context = super().__copy__()  # type: ignore[assignment]
        copy.visits = self.visits
        return copy


def _limit(name: str, required: int, evaluate: Callable[..., Any]) -> None:
    def method(token: Any, context: Any = None) -> Any:
        given = [token.get_argument(context, i, default="", cls=str) for i in range(len(token))]
        flags = "".join(f"(?{flag})" for flag in given[required:] if flag)
        return evaluate(given[0], flags + given[1], *given[2:required])

    _Parser.unregister(name)
    _Parser.function(name, nargs=(required, required + 1)).evaluate = method  # type: ignore[method-assign,assignment]


_limit("matches", 2, lambda text, pattern: bool(patterns.run(pattern, "search", text)))
_limit("tokenize", 2, lambda text, pattern: patterns.run(pattern, "split", text))
_limit(
    "replace",
    3,
    lambda text, pattern, new: patterns.run(pattern, "sub", re.sub(r"\$(\d)", r"\\\1", new), text),
)


@cache
def compiled(expression: str) -> Any:
    try:
        # The parser evaluates what is constant, so a long range must be seen before it.
        if re.search(r"\bto\s*\d{6}", re.sub(r"'[^']*'|\"[^\"]*\"", "", expression)):
            raise InvalidLocator(_TOO_MUCH)
        return _Parser().parse(expression)
    except (ElementPathError, RecursionError) as error:
        raise _invalid(error) from None


def select(
    expression: str, root: Widget, attributes: Callable[[Widget], dict[str, str]]
) -> list[Widget]:
    elements: dict[Widget | None, etree._Element] = {}
    for widget in root.walk():
        values = {name: NOT_XML.sub("?", value) for name, value in attributes(widget).items()}
        elements[widget] = etree.Element(tag_of(widget.cls), values)
        if widget is not root:
            elements[widget.parent].append(elements[widget])
    widgets = {element: widget for widget, element in elements.items() if widget is not None}
    context = _Context(etree.ElementTree(elements[root]))
    try:
        found = list(compiled(expression).select_results(context))
    except (ElementPathError, RecursionError) as error:
        raise _invalid(error) from None
    return [widgets[item] for item in found if isinstance(item, etree._Element)]


def _invalid(error: Exception) -> InvalidLocator:
    detail = re.sub(r"\[err:\w+\] ", "", str(error)).partition("\n")[0]
    return InvalidLocator(f"not valid XPath: {detail}")
