"""Sentences for assertions and waits."""

from atg.model import HOLE, Role
from intention.model import Expectation

from . import lexicon
from .evidence import Evidence
from .fields import field_name
from .grammar import is_plural, noun_phrase, quote, split, without
from .sentence import Sentence, Weight

_STATES = frozenset({"enabled", "checked", "selected", "focused", "clickable"})
_CHECK_NOISE = lexicon.CHECKING_VERBS | {"get", "displayed", "visible", "present", "shown", "that"}
_KINDS = {Role.BUTTON: "button", Role.TAB: "tab", Role.MENU_ITEM: "option", Role.TOGGLE: "option"}


def _named(evidence: Evidence) -> str | None:
    """The widget by what it is for, which is how to name it when its text is in question."""
    if evidence.role is Role.FIELD:
        return field_name(evidence)
    names = (evidence.locator_words, evidence.id_words, evidence.call_words)
    words = next(filter(None, (without(words, _CHECK_NOISE) for words in names)), ())
    if not words or words[-1] in ("empty", "no"):
        return None
    kind = _KINDS.get(evidence.role) if evidence.role else None
    return noun_phrase((*words[-4:], kind) if kind and kind not in words else words[-4:])


def _seen(evidence: Evidence) -> str | None:
    """The widget as the user sees it."""
    if evidence.role is Role.FIELD and (name := field_name(evidence)):
        return f"{name} field"
    if evidence.label is None or (evidence.role is Role.IMAGE and not evidence.step.text):
        return _named(evidence) or (evidence.label and quote(evidence.label))
    kind = _KINDS.get(evidence.role) if evidence.role else None
    return f"the {quote(evidence.label)} {kind}" if kind else quote(evidence.label)


def _be(name: str, *, is_negated: bool) -> str:
    verb = "are" if is_plural(name) else "is"
    return f"{name} {verb} not" if is_negated else f"{name} {verb}"


def _text(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    name = _named(evidence)
    if value is None:
        return f"check the text of {_seen(evidence) or name or 'an unidentified element'}"
    if name is None:
        return f"check that {_be(quote(value), is_negated=expected.is_negated)} shown"
    if expected.relation == "contains":
        verb = "does not contain" if expected.is_negated else "contains"
        return f"check that {name} {verb} {quote(value)}"
    said = quote(value) if value else "empty"
    return f"check that {_be(name, is_negated=expected.is_negated)} {said}"


def _count(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    noun = "search result" if evidence.query else " ".join(evidence.row_noun) or "item"
    if not evidence.row and not evidence.query and (name := _named(evidence)):
        noun = name.removeprefix("the ").removesuffix("s")
    if value is None or expected.is_negated:
        return f"check the number of {noun}s"
    amount = {("is", "0"): "no", ("more than", "0"): "some"}.get((expected.relation, value))
    amount = amount or f"{expected.relation} {value}".removeprefix("is ")
    return f"check that {amount} {noun + ' is' if value == '1' else noun + 's are'} shown"


def _clause(evidence: Evidence, expected: Expectation) -> str:
    value = expected.value
    if value is not None and value and not value.replace(HOLE, "").strip():
        value = None
    if expected.subject == "activity":
        words = without(split((value or "").rpartition(".")[2]), lexicon.SCREEN_NOISE)
        if not words:
            return "check which screen is open"
        screen = noun_phrase((*words, "screen"))
        return f"check that {_be(screen, is_negated=expected.is_negated)} open"
    if expected.subject == "text":
        return _text(evidence, expected, value)
    if expected.subject == "count":
        return _count(evidence, expected, value)
    name = _seen(evidence)
    if name is None:
        return f"check the content of {evidence.here or 'the screen'}"
    if expected.subject in _STATES:
        is_negated = expected.is_negated != ((value or "").lower() == "false")
        return f"check that {_be(name, is_negated=is_negated)} {expected.subject}"
    if expected.subject != "shown":
        return f"check the {' '.join(split(expected.subject))} of {name}"
    state = "listed" if evidence.row and evidence.step.is_data else "shown"
    return f"check that {_be(name, is_negated=expected.is_negated)} {state}"


def checking(evidence: Evidence) -> Sentence:
    expected = evidence.step.operation.expectation or Expectation()
    return Sentence(_clause(evidence, expected), Weight.CHECKING)
