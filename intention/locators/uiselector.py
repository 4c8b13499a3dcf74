"""UiSelector and UiScrollable expressions, read as the UiAutomator2 server reads them."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches

from msgspec import Struct

from atg.model import HOLE
from intention.locators import patterns
from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    ID,
    MAX_NESTING,
    TEXT,
    Axis,
    Compare,
    Hop,
    InvalidLocator,
    Op,
    Path,
    Position,
)
from intention.locators.tokens import Tokens

_QUOTED = r'"(?:[^"]|(?<=\\)")*+"'
# The server takes an argument from its first quote to its last, so a pair inside needs no escape.
_STRING = rf'{_QUOTED}(?:[^"(),+]*+{_QUOTED})*+'
_TOKEN = re.compile(rf"{_STRING}|-?\d+(?:\.\d+)?|[\w${HOLE}]+|\S")
_ATTRIBUTES = {
    "text": TEXT,
    "description": DESCRIPTION,
    "resourceId": ID,
    "className": CLASS,
    "packageName": "package",
}
_COMPARISONS = {
    **{name: (attribute, Op.EQUALS) for name, attribute in _ATTRIBUTES.items()},
    **{f"{name}Matches": (attribute, Op.MATCHES) for name, attribute in _ATTRIBUTES.items()},
    **{f"{name}Contains": (_ATTRIBUTES[name], Op.CONTAINS) for name in ("text", "description")},
    **{
        f"{name}StartsWith": (_ATTRIBUTES[name], Op.STARTS_WITH) for name in ("text", "description")
    },
}
_STATES = {
    "longClickable": "long-clickable",
    **{name: name for name in ("checkable", "checked", "clickable", "enabled")},
    **{name: name for name in ("focusable", "focused", "scrollable", "selected")},
}
_NUMBERED = ("index", "instance")
_RELATIVES = ("childSelector", "fromParent")
_SELECTOR_METHODS = (*_COMPARISONS, *_STATES, *_NUMBERED, *_RELATIVES)
# Each is the selector method by which it seeks its argument.
_SCROLL_TO = {"scrollTextIntoView": "text", "scrollDescriptionIntoView": "description"}
_CHILD_BY = {"getChildByText": "text", "getChildByDescription": "descriptionContains"}
_SCROLLING = re.compile(
    r"(scroll|fling)(Forward|Backward|ToBeginning|ToEnd)|setAs(Horizontal|Vertical)List"
    r"|[gs]et(MaxSearchSwipes|SwipeDeadZonePercentage)|ensureFullyVisible"
)
_SPELLINGS = {
    name.lower(): name
    for name in (
        *_SELECTOR_METHODS,
        *_SCROLL_TO,
        *_CHILD_BY,
        *("new", "UiSelector", "UiScrollable", "scrollIntoView", "true", "false"),
    )
} | {"id": "resourceId", "contentdescription": "description", "contentdesc": "description"}


class _Word(Struct, frozen=True):
    """An argument that is not a string: a number, a boolean or a class."""

    text: str


_Argument = str | _Word | Path


def parse_uiselector(source: str) -> tuple[Path, ...]:
    tokens = Tokens(_TOKEN, source)
    paths = []
    while True:
        paths.append(_expression(tokens, 0))
        if not tokens.accept(";") and tokens.peek():
            raise InvalidLocator(f'expected "." or ";" before {tokens.peek()}')
        if not tokens.peek():
            return tuple(paths)


def mend_uiselector(source: str) -> str:
    """The source with the common slips put right: letter case, quotes and unclosed brackets."""

    def mend(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] in "'\u201c":
            return f'"{token[1:-1]}"'
        return _SPELLINGS.get(token.lower(), token)

    mended = re.sub(rf"{_STRING}|'[^']*'|\u201c[^\u201d]*\u201d|\w+", mend, source.rstrip("; "))
    mended = re.sub(r"\bUiSelector\.", "UiSelector().", mended)
    bare = re.sub(_STRING, "", mended)
    missing = bare.count("(") - bare.count(")")
    return mended + ")" * missing if missing >= 0 else mended.removesuffix(")" * -missing)


def _expression(tokens: Tokens, depth: int) -> Path:
    if depth > MAX_NESTING:
        raise InvalidLocator(f"nested more than {MAX_NESTING} deep")
    is_new = tokens.accept("new")
    if tokens.accept("UiScrollable"):
        (container,) = _expect("UiScrollable", _arguments(tokens, depth), tuple)
        assert isinstance(container, tuple)
        return _scrolled_to(container, _calls(tokens, depth))
    if tokens.accept("UiSelector"):
        _expect("UiSelector", _arguments(tokens, depth))
        return _selector(_calls(tokens, depth))
    if is_new or not tokens.peek():
        raise InvalidLocator("it must start with new UiSelector() or new UiScrollable(...)")
    first = [] if tokens.peek() == "." else [(tokens.take(), _arguments(tokens, depth))]
    return _selector(first + _calls(tokens, depth))


def _calls(tokens: Tokens, depth: int) -> list[tuple[str, list[_Argument]]]:
    calls = []
    while tokens.accept("."):
        calls.append((tokens.take(), _arguments(tokens, depth)))
    return calls


def _arguments(tokens: Tokens, depth: int) -> list[_Argument]:
    if not tokens.accept("("):
        raise InvalidLocator(f'expected "(" before {tokens.peek() or "the end"}')
    arguments: list[_Argument] = []
    while not tokens.accept(")"):
        if not tokens.peek():
            raise InvalidLocator("a bracket is not closed")
        if arguments and not tokens.accept(","):
            raise InvalidLocator(f'expected ")" before {tokens.peek()}')
        arguments.append(_argument(tokens, depth))
    return arguments


def _argument(tokens: Tokens, depth: int) -> _Argument:
    first = tokens.peek()
    if first in ("'", '"'):
        raise InvalidLocator("a string needs a double quote at each end")
    if first.startswith('"'):
        return tokens.take()[1:-1].replace('\\"', '"')
    if first in ("new", ".") or tokens.peek(1) == "(":
        return _expression(tokens, depth + 1)
    text = tokens.take()
    while tokens.accept("."):
        text += f".{tokens.take()}"
    return _Word(text)


def _expect(name: str, arguments: list[_Argument], *kinds: type) -> list[_Argument]:
    if len(arguments) != len(kinds) or not all(map(isinstance, arguments, kinds)):
        words = {str: "a string", tuple: "a UiSelector", _Word: "an unquoted value"}
        raise InvalidLocator(f"{name} takes {' and '.join(words[k] for k in kinds) or 'nothing'}")
    return arguments


def _selector(calls: list[tuple[str, list[_Argument]]]) -> Path:
    own: dict[str, Compare] = {}  # a method that is called twice keeps its last value
    instance: Path = ()
    relatives: Path = ()
    for name, arguments in calls:
        if name == "instance":
            instance = (Hop(Axis.FOUND, (Position(_number(name, arguments)),)),)
        elif name in _RELATIVES:
            (other,) = _expect(name, arguments, tuple)
            assert isinstance(other, tuple)
            relatives += (Hop(Axis.PARENT), *other) if name == "fromParent" else other
        else:
            own[name] = _comparison(name, arguments)
    return (Hop(Axis.DESCENDANT, tuple(own.values())), *instance, *relatives)


def _comparison(name: str, arguments: list[_Argument]) -> Compare:
    if name == "index":
        index = _number(name, arguments)
        return Compare("index", Op.EQUALS, HOLE if index is None else str(index))
    if name in _STATES:
        return Compare(
            _STATES[name], Op.EQUALS, _word(name, arguments, "true|false", "true or false")
        )
    if name not in _COMPARISONS:
        raise _unknown("UiSelector", name, _SELECTOR_METHODS)
    if name == "className" and len(arguments) == 1 and isinstance(arguments[0], _Word):
        return Compare(CLASS, Op.EQUALS, arguments[0].text)
    attribute, op = _COMPARISONS[name]
    value = str(_expect(name, arguments, str)[0])
    if op is Op.MATCHES:
        return Compare(attribute, op, patterns.whole(value))
    return Compare(attribute, op, value, ignores_case=op is not Op.EQUALS)


def _scrolled_to(container: Path, calls: list[tuple[str, list[_Argument]]]) -> Path:
    """What the scrolling ends on: the widget scrolled into view, or else the container."""
    target = container
    for name, arguments in calls:
        first = arguments[0] if arguments else None
        if name in _SCROLL_TO:
            target = _with(_SCROLL_TO[name], str(_expect(name, arguments, str)[0]))
        elif name == "scrollIntoView" and isinstance(first, tuple):
            target = first
        elif name in _CHILD_BY and len(arguments) > 1 and isinstance(arguments[1], str):
            target = _with(_CHILD_BY[name], arguments[1])
        elif name == "getChildByInstance" and isinstance(first, tuple):
            position = Position(_number(name, arguments[1:]))
            target = (*container, *first, Hop(Axis.FOUND, (position,)))
        elif not _SCROLLING.fullmatch(name):
            known = (*_SCROLL_TO, *_CHILD_BY, "scrollIntoView", "getChildByInstance")
            if name in known:
                raise InvalidLocator(f"{name} does not take these arguments")
            raise _unknown("UiScrollable", name, known)
    return target


def _with(method: str, value: str) -> Path:
    attribute, op = _COMPARISONS[method]
    return (Hop(Axis.DESCENDANT, (Compare(attribute, op, value, op is Op.CONTAINS),)),)


def _number(name: str, arguments: list[_Argument]) -> int | None:
    text = _word(name, arguments, r"-?[0-9]{1,9}", "a whole number")
    return None if text == HOLE else int(text)


def _word(name: str, arguments: list[_Argument], pattern: str, wanted: str) -> str:
    word = arguments[0] if len(arguments) == 1 else None
    if not isinstance(word, _Word) or not re.fullmatch(f"{pattern}|{HOLE}", word.text):
        raise InvalidLocator(f"{name} takes {wanted}")
    return word.text


def _unknown(owner: str, name: str, known: Collection[str]) -> InvalidLocator:
    nearest = "".join(f"; the nearest is {near}" for near in get_close_matches(name, known, 1))
    return InvalidLocator(f"{owner} has no method {name}{nearest}")
