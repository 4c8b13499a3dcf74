"""The ids, texts and descriptions without which a locator finds nothing."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from atg.model import HOLE
from intention.locators import InvalidLocator
from intention.locators.query import (
    DESCRIPTION,
    ID,
    TEXT,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Foreign,
    Has,
    Op,
    Path,
    Position,
)
from intention.locators.strategies import query_of
from intention.model import Locator

Test = Callable[[Compare], bool]

_NOUNS = {ID: "id", TEXT: "text", DESCRIPTION: "description"}


def failing(locator: Locator, fails: Test) -> Compare | None:
    """A literal that fails the test, unless the locator has an alternative with none that does."""
    if locator.within and (outer := failing(locator.within, fails)):
        return outer
    try:
        query = query_of(locator)
    except InvalidLocator:
        return None
    if isinstance(query, Foreign):
        return None
    return _of_each(_in_path(path, fails) for path in query)


@lru_cache(maxsize=4096)
def literals(locator: Locator) -> tuple[Compare, ...]:
    """Its target's first."""
    met: list[Compare] = []

    def note(compare: Compare) -> bool:
        met.append(compare)
        return False

    failing(locator, note)
    return tuple(met[::-1])


def noun(compare: Compare) -> str:
    return _NOUNS[compare.attribute]


def split_id(compare: Compare) -> tuple[str, str]:
    """The package, which may be empty, and the bare name."""
    package, _, name = compare.value.rpartition(":id/")
    return package, name


def is_whole(compare: Compare) -> bool:
    return compare.op in (Op.EQUALS, Op.NAMES)


def _of_each(alternatives: Iterable[Compare | None]) -> Compare | None:
    found = list(alternatives)
    return found[0] if found and all(found) else None


def _in_path(path: Path, fails: Test) -> Compare | None:
    return _in_any((item for hop in path for item in hop.filters), fails)


def _in_any(items: Iterable[Condition | Position], fails: Test) -> Compare | None:
    found: Iterator[Compare | None] = (_in(item, fails) for item in items)
    return next(filter(None, found), None)


def _in(item: Condition | Position, fails: Test) -> Compare | None:
    match item:
        case Compare(attribute, op, value) if attribute in _NOUNS:
            is_known = value.strip() and HOLE not in value.rpartition(":id/")[2]
            return item if is_known and op not in (Op.EXISTS, Op.MATCHES) and fails(item) else None
        case AllOf(parts):
            return _in_any(parts, fails)
        case AnyOf(parts):
            return _of_each(_in(part, fails) for part in parts)
        case Has(path):
            return _in_path(path, fails)
    return None
