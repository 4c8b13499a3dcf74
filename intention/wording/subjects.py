"""What a check calls its widget."""

from atg.model import Role

from . import lexicon
from .evidence import Evidence
from .fields import field_name, field_phrase
from .grammar import Words, is_english, is_thing, noun_phrase, plain, quote, singular, split

_NOISE = lexicon.WIDGET_NOISE.union(
    lexicon.CHECKING_VERBS,
    lexicon.STATING_VERBS,
    lexicon.LAYOUT_NOISE,
    lexicon.TOGGLE_NOISE,
    lexicon.SMALL_WORDS - lexicon.PARTICLES,
    ("get", "view", "views", "text", "field", "item", "buttons", "edit", "input", "already"),
)
_KINDS = {Role.BUTTON: "button", Role.TAB: "tab", Role.MENU_ITEM: "option", Role.TOGGLE: "option"}
_NAMELESS_KINDS = {Role.IMAGE: "image", Role.LIST: "list", Role.TEXT: "text", **_KINDS}
_PICTURES = frozenset({"avatar", "logo", "photo", "picture", "thumbnail"})


def _tail(name: str | None) -> Words:
    """An identifier's last two words, since its first ones name the screen."""
    words = plain(name, _NOISE)
    while len(words) > 1 and words[-1].endswith("ed") and words[-1] not in lexicon.NOUNS:
        words = words[:-1]  # "imageCentered"
    # A particle stays with its verb, as in "sign in title", and an empty state is not "the state".
    is_bound = len(words) > 2 and (words[-2] in lexicon.PARTICLES or words[-3] == "empty")
    return words[-3:] if is_bound else words[-2:]


def names(evidence: Evidence) -> list[Words]:
    """The app's names for the widget, then the suite's."""
    locator = evidence.step.operation.locator
    is_stock = evidence.widget is not None and evidence.widget.place is None
    given = [*([] if is_stock else evidence.ids), locator.name if locator else None]
    return [words for words in map(_tail, given) if words and is_english(words)]


def by_content(evidence: Evidence) -> str | None:
    """The widget by what it holds, which is how to name it when its text is in question."""
    if evidence.role is Role.FIELD:
        return field_name(evidence)
    words = next((it for it in names(evidence) if singular(it[-1]) in lexicon.VALUE_NOUNS), None)
    if not words or evidence.role in _KINDS:
        return None
    if evidence.row and words[0] in ("list", "row"):  # "list_item_title"
        words = tuple(dict.fromkeys((*evidence.row_kind.split(), words[-1])))
    return noun_phrase(words)


def by_sight(evidence: Evidence) -> str | None:
    """The widget as the user sees it."""
    if evidence.role is Role.FIELD and (field := field_phrase(evidence)):
        return field
    # What the layout writes in a row's name or date is only a sample.
    is_sample = evidence.row and evidence.role is Role.TEXT and not evidence.step.text
    if is_sample and (name := by_content(evidence)):
        return name
    if evidence.label and (evidence.role is not Role.IMAGE or evidence.step.text):
        kind = _KINDS.get(evidence.role) if evidence.role else None
        return f"the {quote(evidence.label)} {kind}" if kind else quote(evidence.label)
    words, kind = next(iter(names(evidence)), ()), _kind(evidence)
    if not words:
        if evidence.label:
            return quote(evidence.label)
        return "the list" if kind == "list" else None
    is_picture = kind == "image" and words[-1] in _PICTURES and words[0] not in lexicon.VERBS
    is_whole = kind in words or is_picture or (is_thing(words) and kind in ("text", "section"))
    return noun_phrase(words if is_whole else (*words, kind))


def _kind(evidence: Evidence) -> str:
    """What the suite calls a button is one, though it be an image or was not found."""
    locator = evidence.step.operation.locator
    said = singular("".join(split(locator.name if locator else None)[-1:]))
    if evidence.role not in _KINDS and said in ("button", "field", "icon"):
        return said
    return _NAMELESS_KINDS.get(evidence.role or Role.CONTAINER, "section")
