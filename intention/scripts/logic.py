"""Truth, comparison and merging of values, some of which only the running app knows."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import structs

from atg.model import HOLE
from intention.scripts import naming
from intention.scripts.entries import SHOWN
from intention.scripts.values import (
    UNKNOWN,
    Claims,
    Driver,
    Element,
    Elements,
    Found,
    Instance,
    Items,
    Reading,
    Table,
    Term,
    Text,
    either,
    known_text,
    text_of,
)

Claim = Reading | Claims
_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_SIGNS = {"more than": ">", "less than": "<"}
_NONE, _SOME = (("==", 0), ("<", 1), ("<=", 0)), ((">", 0), (">=", 1))
_FROM_APP = (Element, Elements, Reading, Claims)
COMPARISONS = frozenset({*_MIRRORED, "!=", "in", "not in"})


def truth(value: object) -> bool | None:
    """None if it depends on the running app, or on anything else that is not known."""
    match value:
        case None | True | False:
            return bool(value)
        case Driver():
            return True
        case Term():
            return False if value.is_unset else naming.means_android(value.last)
        case Element(lookup=lookup) if lookup and not lookup.doubts:
            return True
        case Found() | Reading() | Claims():
            return None
        case str():
            return None if value and not value.strip(HOLE) else bool(value)
        case Items(items):
            return None if any(isinstance(item, Reading) for item in items) else bool(items)
        case Table(entries):
            return True if entries else None if value.is_open else False
    return bool(value)


def claim_of(value: object) -> Claim | None:
    """What it says about the app for the value to be true."""
    match value:
        case Reading(expectation=asked) if asked.subject == "count" and asked.value is None:
            return value.expecting(subject="shown") if asked.relation == "is" else value
        case Reading() | Claims():
            return value
        case Found():
            return Reading(value, SHOWN)
        case Items(items):
            return combine([item for item in items if not isinstance(item, Items)], needs_all=True)
    return None


def combine(values: list[object], *, needs_all: bool) -> Claim | None:
    readings: list[Reading] = []
    for claim in filter(None, map(claim_of, values)):
        readings += claim.readings if isinstance(claim, Claims) else [claim]
    if len(readings) > 1:
        return Claims(tuple(readings), needs_all)
    return readings[0] if readings else None


def opposite(claim: Claim) -> Claim:
    if isinstance(claim, Reading):
        return claim.expecting(is_negated=not claim.expectation.is_negated)
    readings = (r.expecting(is_negated=not r.expectation.is_negated) for r in claim.readings)
    return Claims(tuple(readings), not claim.needs_all)


def negate(value: object) -> object:
    if claim := claim_of(value):
        return opposite(claim)
    known = truth(value)
    return UNKNOWN if known is None else not known


def compare(relation: str, left: object, right: object) -> object:
    if relation in {"!=", "not in"}:
        return negate(compare("==" if relation == "!=" else "in", left, right))
    if relation == "in":
        return _contains(right, left)
    if relation == "==" and type(left) is type(right) is Text and HOLE not in left + right:
        return left == right
    left, right = _reading_in(left), _reading_in(right)
    if _is_from_app(right) and (not _is_from_app(left) or _moment(right) > _moment(left)):
        relation, left, right = _MIRRORED[relation], right, left
    if isinstance(left, (Found, Claims)):
        is_absent = right is None or right is False or truth(right) is False
        return negate(left) if is_absent else claim_of(left)
    if isinstance(left, Reading):
        return _compare_reading(relation, left, right)
    if relation == "==":
        return _equal(left, right)
    if isinstance(left, int | float) and isinstance(right, int | float):
        return _ORDERINGS[relation](left, right)
    return UNKNOWN


def _is_from_app(value: object) -> bool:
    return type(value) in _FROM_APP


def _moment(value: object) -> int:
    return (value.moment or 0) if isinstance(value, Reading) else 0


def _reading_in(value: object) -> object:
    """A list that was filled from the app stands for what was read."""
    items = value.items if isinstance(value, Items) else ()
    return next((item for item in items if isinstance(item, Reading)), value)


def _expected(value: object) -> str | None:
    text = text_of(value)
    return None if text == HOLE else str(text)


def _compare_reading(relation: str, reading: Reading, other: object) -> object:
    subject = reading.expectation.subject
    if subject == "count" and type(other) is int:
        if relation == "==":  # a condition may have brought its own
            relation = _SIGNS.get(reading.expectation.relation, relation)
            reading = reading.expecting(relation="is")
        if (relation, other) in _NONE:
            return reading.expecting(subject="shown", is_negated=True)
        if (relation, other) in _SOME:
            return reading.expecting(subject="shown")
    if subject == "length" and type(other) is int and (relation, other) in (*_NONE, *_SOME):
        return reading.expecting(subject="text", value="", is_negated=(relation, other) in _SOME)
    if relation != "==":
        if type(other) is int and relation.endswith("="):
            other += -1 if relation == ">=" else 1
        wording = "more than" if relation.startswith(">") else "less than"
        return reading.expecting(relation=wording, value=_expected(other))
    flag = other.lower() if isinstance(other, str) and subject != "text" else other
    if flag is True or flag == "true":
        return reading
    if flag is None or flag is False or flag == "false":
        return opposite(reading)
    return reading.expecting(value=_expected(other) if other != "" else "")


def _contains(whole: object, part: object) -> object:
    whole = _reading_in(whole)
    if isinstance(whole, Reading):
        return whole.expecting(relation="contains", value=_expected(part))
    if _is_from_app(part) or isinstance(whole, Elements):
        return claim_of(part) or claim_of(whole)
    if isinstance(whole, Items | Table):
        members = whole.items if isinstance(whole, Items) else whole.entries
        answers = [_equal(part, member) for member in members]
        if True in answers:
            return True
        is_open = isinstance(whole, Table) and whole.is_open
        return UNKNOWN if UNKNOWN in answers or is_open else False
    text = known_text(part)
    if text is not None and isinstance(whole, str) and (text in whole or HOLE not in whole):
        return text in whole
    return _platform(part)


def _platform(value: object) -> object:
    """The answer to "is the platform this one?", if the value names a platform."""
    answer = naming.means_android(_label(value) or "")
    return UNKNOWN if answer is None else answer


def _label(value: object) -> str | None:
    if isinstance(value, Instance):
        return known_text(value.variables.get("_name_"))
    if isinstance(value, Term):
        return value.last if value.last.isupper() else None
    return known_text(value)


def _is_unknown(value: object) -> bool:
    if isinstance(value, Term):
        return not value.is_unset and not isinstance(value, Driver)
    return isinstance(value, str) and HOLE in value


def _equal(left: object, right: object) -> object:
    kinds = {type(left), type(right)}
    if kinds == {Instance, Term} and _label(left) and _label(right):  # a case's bare constant
        return _label(left) == _label(right)
    if isinstance(left, Term) and isinstance(right, Term) and _label(left) and _label(right):
        owners = [each.path.rpartition(".")[0] for each in (left, right)]
        if owners[0] and owners[1] in {"", owners[0]}:  # constants of one library enum
            return left.last == right.last
    if _is_unknown(left) or _is_unknown(right):
        if (left is None and isinstance(right, str)) or (right is None and isinstance(left, str)):
            return False
        answer = _platform(right)
        return _platform(left) if answer is UNKNOWN else answer
    left, right = (None if isinstance(v, Term) and v.is_unset else v for v in (left, right))
    if (left is None) != (right is None):  # a platform that was not set is Android
        return _platform(right if left is None else left) is True
    if isinstance(left, Instance) != isinstance(right, Instance):
        return text_of(left) == text_of(right)
    if isinstance(left, Items) and isinstance(right, Items):
        return left.items == right.items or UNKNOWN
    return left == right


def join(one: object, other: object, guard: Claim | None = None) -> object:
    """One value for two paths: the first is taken if the guard holds."""
    if one is other or (type(one) is type(other) and one == other):
        return one
    if guard and isinstance(one, bool) and (other is None or other is (not one)):
        return guard if one else opposite(guard)
    if guard and one is None and other is True:
        return opposite(guard)
    best = max(one, other, key=_worth)
    if isinstance(one, Found) and isinstance(other, Found) and one.locator and other.locator:
        located = either(one.locator, other.locator)
        return structs.replace(one, locator=located) if located.others else one
    return best if _worth(best) else UNKNOWN


def _worth(value: object) -> int:
    """How much is lost by forgetting the value."""
    match value:
        case None | bool() | int() | float() | "":
            return 0
        case Driver() | Found() | Reading() | Claims():
            return 4
        case Term():
            return 0 if value.is_unset else 1
        case str():
            return 2
        case Items(()):
            return 1
    return 3


def picks_member(value: object) -> Element | None:
    """Narrow "any member of the list" by a condition on its text, and return that member."""
    for reading in value.readings if isinstance(value, Claims) else [value]:
        if isinstance(reading, Reading) and isinstance(member := reading.source, Element):
            asked = reading.expectation
            is_naming = asked.subject in {"text", "description"} and not asked.is_negated
            if member.any_of and member.locator and is_naming:
                member.locator = replace(member.locator, text=asked.value)
                return member
    return None
