"""Calls that no vocabulary describes: what their names and arguments still tell."""

from atg.words import words_in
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
    if not call.args or not isinstance(call.receiver, Term):
        return None
    given = call.args[0]
    is_pair = isinstance(given, Items) and len(given.items) == 2 and _is_by(given.items[0])
    return element_of(given) if is_pair or type(given) in (Locator, Element) else None


def _is_by(value: object) -> bool:
    return isinstance(value, str) and value.split(" ")[0] in _BY_WORDS


_BY_WORDS = frozenset({"id", "xpath", "accessibility", "class", "-android"})


def _helper(call: Invocation) -> object:
    """A helper from another library that is given a locator, or a wrapper's own method."""
    if call.name[:1].isupper() or (target := _target(call)) is None:
        return DECLINED
    if not (words := words_in(call.name)):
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


# What they give is a number, and no longer the text.
_MEASURES = {
    **dict.fromkeys(("find", "rfind", "index", "indexof", "count", "compareto"), "content"),
    "length": "length",
}


def _still_read(call: Invocation) -> object:
    """Trimmed, parsed or rounded, it is still what was read."""
    for value in (call.receiver, *call.args):
        if type(value) is Reading:
            is_measured = call.key in _MEASURES and value.expectation.subject == "text"
            return value.expecting(subject=_MEASURES[call.key]) if is_measured else value
    return DECLINED


def _bean(call: Invocation) -> object:
    """Data that a mapper has turned into an object with getters."""
    if isinstance(call.receiver, Table) and not call.args and call.name.startswith("get"):
        field = call.name[3:4].lower() + call.name[4:]
        return entry(call.receiver, field, DECLINED)
    return DECLINED


def _callback(call: Invocation) -> object:
    """A retry helper, an executor or a soft assertion runs what it is given."""
    for value in call.args:
        if type(value) is Closure:
            is_plain = not value.function.name and not value.function.parameters
            is_now = is_plain and _LATER.isdisjoint(words_in(call.name))
            return call.call_back(value) if is_now else DECLINED
    return DECLINED


def _may_drive(call: Invocation) -> bool:
    words = words_in(call.name)
    if not words or words[0] in _QUIET or call.name[0].isupper():
        return False
    receiver = call.receiver
    if isinstance(receiver, Term) and naming.is_page(receiver.name or receiver.last):
        return True
    return any(map(is_driver, call.values)) and not is_word(call.name)


def _opaque(call: Invocation) -> object:
    if _may_drive(call):
        call.trace.lose_track()
    term, name = call.as_term(), call.name
    for value in (call.receiver, *call.args):
        if isinstance(value, (Term, Text)) and value.is_secret:
            term.is_secret = True
    if call.args and isinstance(call.args[0], str) and call.key.startswith(("get", "read")):
        name = str(call.args[0])
    if (is_secret := naming.SECRECY[name]) is not None:
        term.name, term.is_secret = name, is_secret or term.is_secret
    return term


GUESSES += [_helper, _still_read, _bean, _callback, _opaque]
