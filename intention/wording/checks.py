"""Sentences for assertions and waits."""

from atg.model import HOLE, Role
from intention.model import Expectation

from . import lexicon
from .evidence import Evidence
from .grammar import is_plural, is_thing, noun_phrase, plural, quote, singular, split, without
from .sentence import Sentence, Weight
from .subjects import by_content, by_sight, names

VAGUE = "check the content of"  # how a check begins of which nothing is known

_STATES = frozenset({"checkable", "checked", "clickable", "enabled", "focused", "selected"})
# What is asked of the device, and not of a widget.
_DEVICE_STATES = {
    "installed": ("the app", "installed"),
    "keyboard": ("the keyboard", "shown"),
    "locked": ("the device", "locked"),
}
_DEVICE_READINGS = {
    "app state": "whether the app is running",
    "clipboard": "the clipboard",
    "orientation": "the orientation of the device",
    "package": "which app is in front",
}
_LISTED_WORDS = 4


def _that(name: str, state: str, *, is_negated: bool) -> str:
    verb = "are" if is_plural(name) else "is"
    return f"check that {name} {verb} {'not ' * is_negated}{state}"


def _having(name: str, verb: str, what: str, *, is_negated: bool) -> str:
    if is_negated:
        verb = f"{'do' if is_plural(name) else 'does'} not {verb}"
    elif not is_plural(name):
        verb += "s"
    return f"check that {name} {verb} {what}"


def _is_titled(value: str, name: str | None) -> bool:
    """As "Full Name" is for the name."""
    return value.istitle() and split(value)[-1:] == split(name)[-1:]


def _text(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    name, is_negated = by_content(evidence), expected.is_negated
    is_bound = expected.relation in ("more than", "less than")
    if is_bound and value and (name := name or by_sight(evidence)):
        return _that(name, f"{expected.relation} {value}", is_negated=is_negated)
    if value is None or is_bound:
        name = name or by_sight(evidence) or "an unidentified element"
        return f"check the text {name}" if name.startswith('"') else f"check the text of {name}"
    if not value:
        if evidence.role is Role.IMAGE and not is_negated:
            return _having(by_sight(evidence) or "the image", "show", "no text", is_negated=False)
        return _that(name or by_sight(evidence) or "the text", "empty", is_negated=is_negated)
    is_own = evidence.label is not None and split(evidence.label) == split(value) != ()
    # 'The city is "City"' would say nothing: the text is then a caption or a hint.
    words = split(value)
    is_caption = bool(words) and (set(words) <= set(split(name)) or _is_titled(value, name))
    if evidence.role is Role.FIELD and name:
        if is_own or (is_caption and len(words) == 1):
            field = by_sight(evidence) or name
            return _having(field, "show", f"the hint {quote(value)}", is_negated=is_negated)
    elif is_own and (evidence.label or "").casefold() == value.casefold() and not evidence.row:
        return _that(by_sight(evidence) or quote(value), "shown", is_negated=is_negated)
    elif name is None or is_caption:
        return _that(quote(value), "shown", is_negated=is_negated)
    if expected.relation == "contains":
        return _having(name, "contain", quote(value), is_negated=is_negated)
    return _that(name, quote(value), is_negated=is_negated)


def _count(evidence: Evidence, expected: Expectation, value: str | None) -> str:
    noun = evidence.row_kind or "item"
    if not evidence.row and not evidence.query:
        noun = singular(next((" ".join(it) for it in names(evidence) if is_thing(it)), noun))
    if value is None or expected.is_negated:
        return f"check the number of {plural(noun)}"
    amount = {("is", "0"): "no", ("more than", "0"): "some"}.get((expected.relation, value))
    amount = amount or f"{expected.relation} {value}".removeprefix("is ")
    return f"check that {amount} {f'{noun} is' if value == '1' else f'{plural(noun)} are'} shown"


def _activity(expected: Expectation, value: str | None) -> str:
    words = without(split((value or "").rpartition(".")[2]), lexicon.SCREEN_NOISE)
    if not words:
        return "check which screen is open"
    return _that(noun_phrase((*words, "screen")), "open", is_negated=expected.is_negated)


def _presence(evidence: Evidence, name: str, *, is_negated: bool) -> str:
    if evidence.role is Role.ROW and not evidence.label:
        noun = evidence.row_kind or "item"
        some = f"no {noun}" if is_negated else noun_phrase(noun.split(), is_new=True)
        return f"check that {some} is listed"
    is_entry = evidence.row and evidence.step.is_data and len(name.split()) <= _LISTED_WORDS
    return _that(name, "listed" if is_entry else "shown", is_negated=is_negated)


def _clause(evidence: Evidence, expected: Expectation) -> str:
    subject, value = expected.subject, expected.value
    if value and not value.replace(HOLE, "").strip():
        value = None
    is_false = expected.is_negated != ((value or "").lower() == "false")
    if subject in _DEVICE_STATES:
        return _that(*_DEVICE_STATES[subject], is_negated=is_false)
    if subject in _DEVICE_READINGS:
        return f"check {_DEVICE_READINGS[subject]}"
    if subject == "activity":
        return _activity(expected, value)
    if subject == "text":
        return _text(evidence, expected, value)
    if subject == "count":
        return _count(evidence, expected, value)
    name = by_sight(evidence)
    if name is None:
        return f"{VAGUE} {evidence.here or 'the screen'}"
    if subject in _STATES:
        return _that(name, subject, is_negated=is_false)
    if subject == "shown":
        return _presence(evidence, name, is_negated=expected.is_negated)
    return f"check the {' '.join(split(subject))} of {name}"


def checking(evidence: Evidence) -> Sentence:
    expected = evidence.step.operation.expectation or Expectation()
    return Sentence(_clause(evidence, expected), Weight.CHECKING)
