"""What a locator asks for, whether or not any widget has it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from atg.holes import is_blank
from intention.locators import patterns
from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    ID,
    TEXT,
    Axis,
    Compare,
    Foreign,
    Hop,
    InvalidLocator,
    Op,
    Position,
    required,
)
from intention.locators.strategies import query_of
from intention.locators.xpath import simplified
from intention.model import Locator


class Clues(Struct, frozen=True):
    """The target's own come first, then those of what it is sought in or beside."""

    ids: tuple[str, ...] = ()  # as written, so with or without a package
    texts: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    position: int | None = None  # the innermost one, from 0; -1 is the last
    whole: tuple[str, ...] = ()  # the texts and descriptions that must match in full


@lru_cache(maxsize=4096)
def clues(locator: Locator) -> Clues:
    """Never raises: a malformed locator gives the clues of its mended form, or none."""
    hops = list(_hops(locator))
    compared = [compare for hop in hops for compare in required(hop.filters, deep=True)]

    def asked(*attributes: str) -> tuple[str, ...]:
        values = (v for c in compared if c.attribute in attributes for v in _literals(c))
        return tuple(dict.fromkeys(v for v in values if v and not is_blank(v.split(":id/")[-1])))

    positions = [item.index for hop in hops for item in hop.filters if isinstance(item, Position)]
    position = next(filter(None, positions), next(iter(positions), None))
    texts, descriptions = asked(TEXT, "hint"), asked(DESCRIPTION)
    exact = {compare.value for compare in compared if compare.op is Op.EQUALS}
    whole = tuple(text for text in (*texts, *descriptions) if text in exact)
    return Clues(asked(ID), texts, descriptions, asked(CLASS), position, whole)


def _hops(locator: Locator) -> Iterator[Hop]:
    try:
        query = query_of(locator)
    except InvalidLocator as error:
        query = query_of(error.mended) if error.mended else ()
    if locator.text is not None:
        yield Hop(Axis.FOUND, (Compare(TEXT, Op.EQUALS, locator.text),))
    if locator.index is not None:
        yield Hop(Axis.FOUND, (Position(locator.index),))
    for path in simplified(query.expression) if isinstance(query, Foreign) else query:
        yield from reversed(path)
    if locator.within is not None:
        yield from _hops(locator.within)


def _literals(compare: Compare) -> list[str]:
    return patterns.literals(compare.value) if compare.op is Op.MATCHES else [compare.value]
