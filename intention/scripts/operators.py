"""Operators on values."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

from atg.model import HOLE
from intention.scripts import logic
from intention.scripts.values import (
    UNKNOWN,
    Element,
    Elements,
    Items,
    Reading,
    Table,
    Term,
    Text,
    concatenate,
    contents,
    entry,
    known_text,
    named,
    text_of,
)

MAX_ITEMS = 1000
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "%": operator.mod,
}  # fmt: skip
_PERCENT = re.compile(r"%(?:\((\w+)\)|(\d+)\$)?[-+#0,]*\d*(?:\.\d+)?([a-zA-Z%])")
_BRACES = re.compile(r"\{\{|\}\}|\{(\w*)([^{}]*)\}")
# The screen's size is not known, but which way a gesture goes needs only proportions.
SCREEN = {"width": 1000, "height": 2000, "x": 0, "y": 0}


def operate(name: str, values: list[object]) -> object:
    if len(values) == 2:
        left, right = values
        if name in logic.COMPARISONS:
            return logic.compare(name, left, right)
        if name == "+" and (isinstance(left, str) or isinstance(right, str)):
            return concatenate(values)
    match name, values:
        case "not", [value]:
            return logic.negate(value)
        case "index", [target, key]:
            return index(target, key)
        case "slice", [target, *bounds]:
            return cut(target, bounds)
        case "negative", [int(number) | float(number)]:
            return -number
        case _, [int(left) | float(left), int(right) | float(right)] if name in _ARITHMETIC:
            is_safe = (right or name in "+-*") and max(abs(left), abs(right)) < 1e12
            return _ARITHMETIC[name](left, right) if is_safe else UNKNOWN
        case "+", [Items(first), Items(second)]:
            return Items((first + second)[:MAX_ITEMS])
        case "%", [str() as template, given]:
            keywords = given.entries if isinstance(given, Table) else {}
            args = given.items if isinstance(given, Items) else [given]
            return percent_format(text_of(template), args, keywords)
        case "/", [left, str() as right]:
            return concatenate([left, "/", right])
        case "*", [str() as text, int(times)] if times < MAX_ITEMS:
            return text_of(text).rewritten(text * times)
        case "|", [Table(), Table()]:
            return table_of(values)
        case "-", [Reading(Elements() as source), 1]:
            return Term("last", (source,))
    return next((value for value in values if isinstance(value, Reading)), UNKNOWN)


def index(target: object, key: object) -> object:
    match target:
        case Elements():
            return target.member(-1 if isinstance(key, Term) and key.path == "last" else key)
        case Table():
            return entry(target, key, named(UNKNOWN, key) if isinstance(key, str) else UNKNOWN)
        case Items(items) if isinstance(key, int) and -len(items) <= key < len(items):
            return contents(target)[key]
        case Items((first, *_)) if not isinstance(first, str | int):
            return first
        case str() if isinstance(key, int) and known_text(target) and abs(key) < len(target):
            return text_of(target).rewritten(target[key])
        case Reading():
            return target
        case Term(path) if isinstance(key, str):
            return named(Term(f"{path[-200:]}.{key}", receiver=target), key)
        case Term(path):
            return Term(path, (key,), receiver=target, name=target.name, is_secret=target.is_secret)
    return UNKNOWN


def cut(target: object, bounds: Sequence[Any]) -> object:
    if all(bound is None or type(bound) is int for bound in bounds) and 0 not in bounds[2:]:
        if isinstance(target, Items):
            return Items(target.items[slice(*bounds)])
        if isinstance(target, str) and known_text(target):
            return text_of(target).rewritten(target[slice(*bounds)])
    return target if isinstance(target, Elements | Reading) else UNKNOWN


def any_member(source: object) -> object:
    """What stands for each item of a list whose items are not known."""
    match source:
        case Elements():
            return source.member()
        case Reading():
            return source
        case Term(args=(inner, *_)) if source.last == "enumerate":
            return Items((UNKNOWN, any_member(inner)))
        case Term(args=lists) if source.last == "zip":
            return Items(tuple(map(any_member, lists)))
    return text_of(source).rewritten(HOLE) if isinstance(source, str) else UNKNOWN


def list_of(member: object) -> object:
    """The reverse of `any_member`."""
    if isinstance(member, Element):
        return Elements(member.locator, member.apis, member.lookup)
    return member if logic.claim_of(member) else UNKNOWN


def table_of(parts: Sequence[object]) -> Table:
    """A table made of (key, value) pairs and other tables."""
    table = Table()
    for part in parts:
        match part:
            case Items((key, value)):
                table.entries[key] = value
            case Table(entries):
                table.entries.update(entries)
                table.is_open |= part.is_open
                table.is_partial |= part.is_partial or (part.is_open and not entries)
            case _:
                table.is_open = table.is_partial = True
    return table


def _filled(template: Text, filled: str, args: Sequence[object]) -> Text:
    result = template.rewritten(filled)
    result.is_secret |= any(text_of(arg).is_secret for arg in args)
    return result


def percent_format(template: Text, args: Sequence[object], keywords: dict[Any, object]) -> Text:
    remaining = iter(args)

    def argument(match: re.Match[str]) -> str:
        if match[3] in "%n":
            return "%" if match[3] == "%" else "\n"
        if match[2]:
            return text_of(index(Items(tuple(args)), int(match[2]) - 1))
        return text_of(keywords.get(match[1]) if match[1] else next(remaining, None))

    return _filled(template, _PERCENT.sub(argument, template), args)


def brace_format(template: Text, args: Sequence[object], keywords: dict[str, object]) -> Text:
    remaining = iter(args)

    def argument(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if match[2].startswith((".", "[")):
            return HOLE
        if match[1].isdecimal():
            return text_of(index(Items(tuple(args)), int(match[1])))
        return text_of(keywords.get(match[1]) if match[1] else next(remaining, None))

    return _filled(template, _BRACES.sub(argument, template), [*args, *keywords.values()])
