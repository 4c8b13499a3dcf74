"""From a locator's strategy and selector to its query."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from atg.holes import is_blank
from atg.model import HOLE
from intention.locators.css import parse_css
from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    ID,
    TEXT,
    AnyOf,
    Compare,
    Foreign,
    InvalidLocator,
    Op,
    Query,
    anywhere,
)
from intention.locators.uiselector import mend_uiselector, parse_uiselector
from intention.locators.xpath import mend_xpath, parse_xpath, simplified
from intention.model import Locator

_LOOKS_LIKE = {
    "xpath": re.compile(r"\(*\.?//[\w*].*|\(*/hierarchy/.*", re.DOTALL),
    "uiautomator": re.compile(r"(new )?Ui(Selector|Scrollable)\(.*", re.DOTALL),
    "id": re.compile(r"[\w.]+:id/[\w.]+"),
}
_MENDERS = {"xpath": mend_xpath, "uiautomator": mend_uiselector}


def _equal(attribute: str, op: Op = Op.EQUALS) -> Callable[[str], Query]:
    return lambda value: anywhere(Compare(attribute, op, value))


def _name(value: str) -> Query:
    return anywhere(
        AnyOf((Compare(TEXT, Op.EQUALS, value), Compare(DESCRIPTION, Op.EQUALS, value)))
    )


def _xpath(source: str) -> Query:
    query = parse_xpath(source)
    if isinstance(query, Foreign):
        if HOLE in source:
            return simplified(source)
        from intention.locators import xpath2

        xpath2.compiled(source)
    return query


STRATEGIES: dict[str, Callable[[str], Query]] = {
    "id": _equal(ID, Op.NAMES),
    "accessibility id": _equal(DESCRIPTION),
    "class name": _equal(CLASS),
    "xpath": _xpath,
    "uiautomator": parse_uiselector,
    "css selector": parse_css,
    # Those of older drivers and of Espresso.
    "name": _name,
    "text": _equal(TEXT),
    "link text": _equal(TEXT),
    "partial link text": _equal(TEXT, Op.CONTAINS),
    "tag name": _equal(CLASS, Op.ENDS_WITH),
}


def query_of(locator: Locator) -> Query:
    """Its own query, without `within`, `index` and `text`. Raises InvalidLocator.

    It is empty for a strategy that does not read widgets, and where too little is known.
    """
    try:
        return _parsed(locator.by, locator.selector)
    except InvalidLocator as error:
        raise InvalidLocator(error.cause, next(_mended(locator), None)) from None


@lru_cache(maxsize=4096)
def _parsed(by: str, selector: str) -> Query:
    if by not in STRATEGIES or is_blank(selector.rpartition(":id/")[2] if by == "id" else selector):
        return ()
    if not selector.strip():
        raise InvalidLocator("the selector is empty")
    for meant, shape in _LOOKS_LIKE.items():
        # A description can be anything, so it is never taken for an id.
        if meant != by and (by, meant) != ("accessibility id", "id") and shape.fullmatch(selector):
            raise InvalidLocator(f"the selector is written for the {meant} strategy, not for {by}")
    try:
        return STRATEGIES[by](selector)
    except InvalidLocator:
        if HOLE in selector:  # the part that is not known may be what makes it whole
            return ()
        raise


def _mended(locator: Locator) -> Iterator[Locator]:
    selector = locator.selector
    options = [
        replace(locator, by=by) for by, shape in _LOOKS_LIKE.items() if shape.fullmatch(selector)
    ]
    if locator.by in _MENDERS:
        options.append(replace(locator, selector=_MENDERS[locator.by](selector)))
    for option in options:
        try:
            _parsed(option.by, option.selector)
        except InvalidLocator:
            continue
        yield option
