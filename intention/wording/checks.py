"""Sentences for assertions and waits."""

from atg.model import HOLE, Role
from intention.model import Expectation

from . import lexicon
from .evidence import Evidence
from .fields import field_name
from .grammar import (
    Words,
    is_english,
    is_plural,
    is_thing,
    noun_phrase,
    plain,
    quote,
    singular,
    split,
    without,
)
from .sentence import Sentence, Weight

_STATES = frozenset({"enabled", "checked", "selected", "focused", "clickable"})
_NOISE = (
    lexicon.WIDGET_NOISE
    | lexicon.CHECKING_VERBS
    | {"get", "view", "views", "text", "field", "item"}
)
_KINDS = {Role.BUTTON: "button", Role.TAB: "tab", Role.MENU_ITEM: "option", Role.TOGGLE: "option"}
_NAMELESS_KINDS = {Role.IMAGE: "image", Role.LIST: "list", Role.TEXT: "text", **_KINDS}
_LISTED_WORDS = 4


def _names(evidence: Evidence) -> list[Words]:
    """The app's names for the widget, then the suite's. Their first words name the screen."""
    locator = evidence.step.operation.locator
    is_stock = evidence.widget is not None and evidence.widget.place is None
    names = [*([] if is_stock else evidence.ids), locator.name if locator else None]
    tails = (
        without(plain(name, _NOISE), lexicon.SMALL_WORDS - {"in", "out", "up"})[-2:]
        for name in names
    )
    return [words for words in tails if words and is_english(words)]


def _named(evidence: Evidence) -> str | None:
    """The widget by what it holds, which is how to name it when its text is in question."""
    if evidence.role is Role.FIELD:
        return field_name(evidence)
    words = next((it for it in _names(evidence) if singular(it[-1]) in lexicon.VALUE_NOUNS), None)
    return noun_phrase(words) if words and evidence.role not in _KINDS else None


def _seen(evidence: Evidence) -> str | None:
    """The widget as the user sees it."""
    if evidence.role is Role.FIELD and (name := field_name(evidence)):
        return f"{name} field"
    if evidence.label and (evidence.role is not Role.IMAGE or evidence.step.text):
        kind = _KINDS.get(evidence.role) if evidence.role else None
        return f"the {quote(evidence.label)} {kind}" if kind else quote(evidence.label)
    words = next(iter(_names(evidence)), ())
    kind = _NAMELESS_KINDS.get(evidence.role or Role.CONTAINER, "section")
    if not words:
        return evidence.label and quote(evidence.label)
    is_whole = kind in words or (is_thing(words) and kind in ("text", "section"))
    return noun_phrase(words if is_whole else (*words, kind))


def _be(name: str, *, is_negated: bool) -> str:
    verb = "are" if is_plural(name) else "is"
    return f"{name} {verb} not" if is_negated else f"{name} {verb}"


def _text(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    name = _named(evidence)
    if value is None:
        return f"check the text of {name or _seen(evidence) or 'an unidentified element'}"
    is_own = evidence.label is not None and evidence.label.casefold() == value.casefold()
    if is_own and evidence.role is not Role.FIELD:
        return f"check that {_be(_seen(evidence) or '', is_negated=expected.is_negated)} shown"
    if not value and name is None:
        name = _seen(evidence) or "the text"
    if name is None:
        return f"check that {_be(quote(value), is_negated=expected.is_negated)} shown"
    if expected.relation == "contains":
        many = is_plural(name)
        verb = "contain" if many or expected.is_negated else "contains"
        verb = f"{'do' if many else 'does'} not {verb}" if expected.is_negated else verb
        return f"check that {name} {verb} {quote(value)}"
    said = quote(value) if value else "empty"
    return f"check that {_be(name, is_negated=expected.is_negated)} {said}"


def _count(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    noun = "search result" if evidence.query else " ".join(evidence.row_noun) or "item"
    if not evidence.row and not evidence.query:
        words = next(filter(is_thing, _names(evidence)), (noun,))
        noun = singular(" ".join(words))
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
    is_entry = evidence.row and evidence.step.is_data and len(name.split()) <= _LISTED_WORDS
    state = "listed" if is_entry else "shown"
    return f"check that {_be(name, is_negated=expected.is_negated)} {state}"


def checking(evidence: Evidence) -> Sentence:
    expected = evidence.step.operation.expectation or Expectation()
    return Sentence(_clause(evidence, expected), Weight.CHECKING)
