"""Calls that no vocabulary describes: what their names and arguments still tell."""

from intention.model import Action, Locator
from intention.scripts import naming
from intention.scripts.clients.finders import element_of, find
from intention.scripts.entries import SHOWN
from intention.scripts.values import (
    Closure,
    Element,
    Found,
    Items,
    Reading,
    Table,
    Term,
    Text,
    entry,
    named,
)
from intention.scripts.vocabulary import DECLINED, GUESSES, Invocation, is_driver, is_word

_VERBS = {
    Action.LONG_PRESS: {"long"},
    Action.TAP: {"click", "tap", "press"},
    Action.CLEAR: {"clear"},
    Action.TYPE: {"type", "input", "enter", "fill", "send", "write"},
    Action.SWIPE: {"swipe", "scroll"},
}
_FETCHES = frozenset({"find", "get", "wait", "element", "elements", "locate"})
_QUESTIONS = frozenset({"is", "has", "exists", "exist"})
_QUIET = frozenset(
    {"get", "set", "with", "is", "init", "add", "put", "log", "print", "attach", "save", "take",
     "screenshot", "append", "info", "register", "quit", "close", "format", "str", "teardown"}
)  # fmt: skip
_LATER = frozenset({"finalizer", "addfinalizer", "cleanup", "shutdown", "register", "thread"})


def _target(call: Invocation) -> Found | None:
    if isinstance(call.receiver, Element):
        return call.receiver
    given = call.arg(0)
    is_pair = isinstance(given, Items) and len(given.items) == 2 and _is_by(given.items[0])
    is_locator = is_pair or isinstance(given, Locator | Element)
    return element_of(given) if is_locator and isinstance(call.receiver, Term) else None


def _is_by(value: object) -> bool:
    return isinstance(value, str) and value.split(" ")[0] in _BY_WORDS


_BY_WORDS = frozenset({"id", "xpath", "accessibility", "class", "-android"})


def _helper(call: Invocation) -> object:
    """A helper from another library that is given a locator, or a wrapper's own method."""
    words = naming.words(call.name)
    if not words or call.name[0].isupper() or (target := _target(call)) is None:
        return DECLINED
    if words[0] in _QUESTIONS:
        return call.trace.read(target, "shown")
    for action, verbs in _VERBS.items():
        if verbs.intersection(words) and not {"get", "until"}.intersection(words):
            texts = (v for v in call.values if isinstance(v, str | Term))
            call.act(action, target, next(texts, Term()) if action is Action.TYPE else None)
            return call.receiver
    if words[0] not in _FETCHES or target.locator is None:
        return target if target is call.receiver else DECLINED
    if "text" in words:
        return call.trace.read(target, "text")
    if {"not", "invisible", "disappear", "gone"}.intersection(words):
        call.trace.check(Reading(target, SHOWN).expecting(is_negated=True))
        return call.receiver
    if target is call.receiver:
        return call.trace.look_up(target) if words[0] == "wait" else target
    return find(call, target.locator, many="elements" in words)


def _still_read(call: Invocation) -> object:
    """Trimmed, parsed or rounded, it is still what was read."""
    return next((v for v in (call.receiver, *call.args) if isinstance(v, Reading)), DECLINED)


def _bean(call: Invocation) -> object:
    """Data that a mapper has turned into an object with getters."""
    if isinstance(call.receiver, Table) and not call.args and call.name.startswith("get"):
        field = call.name[3:4].lower() + call.name[4:]
        return entry(call.receiver, field, DECLINED)
    return DECLINED


def _callback(call: Invocation) -> object:
    """A retry helper, an executor or a soft assertion runs what it is given."""
    function = next((v for v in call.args if isinstance(v, Closure)), None)
    if function is None or function.function.name or function.function.parameters:
        return DECLINED
    return call.call_back(function) if _LATER.isdisjoint(naming.words(call.name)) else DECLINED


def _may_drive(call: Invocation) -> bool:
    words = naming.words(call.name)
    if not words or words[0] in _QUIET or call.name[0].isupper():
        return False
    receiver = call.receiver
    if isinstance(receiver, Term) and naming.is_page(naming.words(receiver.name or receiver.last)):
        return True
    return not is_word(call.name) and any(map(is_driver, call.values))


def _opaque(call: Invocation) -> object:
    if _may_drive(call):
        call.trace.lose_track()
    term, receiver, given = call.as_term(), call.receiver, call.arg(0)
    term.is_secret = any(isinstance(v, Text | Term) and v.is_secret for v in (receiver, *call.args))
    is_keyed = isinstance(given, str) and call.key.startswith(("get", "read"))
    return named(term, str(given) if is_keyed else call.name)


GUESSES += [_helper, _still_read, _bean, _callback, _opaque]
