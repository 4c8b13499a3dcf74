"""Sentences for text fields: typing, clearing and focusing."""

import re

from atg.model import HOLE, Role

from . import lexicon
from .evidence import Evidence
from .grammar import (
    Words,
    capitalised,
    in_running_case,
    is_english,
    meaningful,
    quote,
    split,
    stems,
    tidy,
    without,
)
from .labels import own_label
from .sentence import Sentence, Weight

SEARCH_QUERY = "the search query"
_PROMPT = re.compile(
    r"^(please )?(enter|type|input|write|add|insert)( in)? (your |an? |the )?|^your | here\W*$",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"[@\d?]|\be\.g\b|^ex\b", re.IGNORECASE)
_VAGUE = frozenset({"edit", "enter", "set", "type", "fill", "value", "src", "my", "dialog", "keys"})
_PARTS = frozenset({"title", "name", "description", "body", "content"})
_NAME_WORDS = 4


def is_search(evidence: Evidence) -> bool:
    sources = (evidence.id_words, evidence.locator_words, split(evidence.label)[:1])
    return any({"search", "query"} & set(words) for words in sources)


def is_field(evidence: Evidence) -> bool:
    """For a widget that was not found, its label or the suite's name for it may say so."""
    if evidence.role is not None:
        return evidence.role is Role.FIELD and not evidence.step.shows
    locator = evidence.step.operation.locator
    is_named = split(locator.name if locator else None)[-1:] in (("field",), ("input",))
    return is_named or split(evidence.label)[:2] == ("enter", "your")


def _prompted(label: str | None) -> Words:
    """The name in a hint or a label, unless it is an example or a whole sentence."""
    if label is None or _EXAMPLE.search(label):
        return ()
    words = tuple(it for it in in_running_case(_PROMPT.sub("", label)).split() if "://" not in it)
    return words if len(words) <= _NAME_WORDS else ()


def _shown_names(evidence: Evidence) -> list[Words]:
    """What the screen calls the field."""
    step, widget = evidence.step, evidence.widget
    hint = widget.hint if widget and HOLE not in (widget.hint or HOLE) else None
    own = own_label(widget) if widget and widget.description else None
    asked = evidence.label if step.text and not (step.is_data and widget) else None
    labels = (tidy(hint), asked, evidence.neighbour_label, own)
    return list(filter(None, map(_prompted, labels)))


def _without_verbs(words: Words) -> Words:
    """A verb at either end names the form: "create_folder_name", "body_update"."""
    verbs = lexicon.CREATING_VERBS | lexicon.EDITING_VERBS | {"register"}
    if len(words) > 1 and words[0] in verbs:
        words = words[1:]
    return words[:-1] if len(words) > 1 and words[-1] in verbs else words


def _given_names(evidence: Evidence) -> list[Words]:
    """What the app's code and the suite call the field."""
    content = meaningful(evidence.step.operation.content_name)
    names = (evidence.id_words, evidence.locator_words, content, evidence.call_words)
    kept = (_without_verbs(without(words, _VAGUE))[-_NAME_WORDS:] for words in names)
    return [words for words in kept if words and words != ("user",)]


def _agree(first: Words, second: Words) -> bool:
    ours, theirs = stems(split(" ".join(first))), stems(second)
    return any(a in b or b in a for a in ours for b in theirs)


def field_words(evidence: Evidence) -> Words:
    """A hint may be a sample answer, so the best name is one that the code agrees with."""
    shown, given = _shown_names(evidence), _given_names(evidence)
    for words in shown:
        for named in given:
            if _agree(words, named):
                return named if stems(words) < stems(named) and len(named) <= 2 else words
    sound = [words for words in shown if is_english(words) and not _is_sample(evidence, words)]
    english = [words for words in given if is_english(words)]
    return next(iter(sound or english or given or shown), ())


def _is_sample(evidence: Evidence, words: Words) -> bool:
    hint = evidence.widget.hint if evidence.widget else None
    is_proper = hint is not None and " " in hint and hint.istitle()
    return "something" in words or (is_proper and words == _prompted(hint))


def field_name(evidence: Evidence) -> str | None:
    """What the field holds, as in "the note title"."""
    if is_search(evidence):
        return SEARCH_QUERY
    words, widget = field_words(evidence), evidence.widget
    if len(words) == 1 and words[0] in _PARTS and words != evidence.subject:
        words = ("username",) if evidence.subject == ("login",) else (*evidence.subject, *words)
    if not words and widget and evidence.step.is_on_password:
        words = ("password",)
    if words and (words[-1] in lexicon.SMALL_WORDS or words[0] in lexicon.PREPOSITIONS):
        return f"the {quote(capitalised(' '.join(words)))} value"
    return "the " + " ".join(without(words, ("the",))) if words else None


def field_phrase(evidence: Evidence) -> str | None:
    """The field itself, as in "the note title field"."""
    name = field_name(evidence)
    if name == SEARCH_QUERY:
        return "the search box"
    return name and f"{name.removesuffix(' value')} field"


def _where(evidence: Evidence) -> str | None:
    if evidence.opener and evidence.opener.weight is Weight.DOING and evidence.in_dialog:
        return f"to {evidence.opener.gist}"
    return f"in {evidence.here}" if evidence.in_dialog and evidence.here else None


def _unnamed(evidence: Evidence) -> str:
    return "the text field" + (f" of {evidence.here}" if evidence.here else "")


def typing(evidence: Evidence) -> Sentence:
    operation, name = evidence.step.operation, field_name(evidence)
    content = None if operation.is_secret else operation.content
    if content == "":
        return Sentence(f"leave {name or _unnamed(evidence)} empty", Weight.CHOOSING)
    value = quote(content) if content and content.replace(HOLE, "").strip() else None
    if name == SEARCH_QUERY and value:
        return Sentence(f"search for {value}", Weight.DOING)
    if name is None:
        what = value or ("a secret" if operation.is_secret else "text")
        if where := _where(evidence):
            return Sentence(f"enter {what}", Weight.CHOOSING, (where,))
        return Sentence(f"enter {what} in {_unnamed(evidence)}", Weight.CHOOSING)
    if not value and evidence.previous and evidence.previous.gist == f"enter {name}":
        return Sentence(f"enter {name} again", Weight.CHOOSING, purpose=f"enter {name}")
    core = f"enter {value} as {name}" if value else f"enter {name}"
    where = _where(evidence) if name.removeprefix("the ") in _PARTS else None
    return Sentence(core, Weight.CHOOSING, (where,), purpose=f"enter {name}")


def clearing(evidence: Evidence) -> Sentence:
    return Sentence(f"clear {field_name(evidence) or _unnamed(evidence)}", Weight.PREPARING)


def focusing(evidence: Evidence) -> Sentence:
    return Sentence(f"focus {field_phrase(evidence) or _unnamed(evidence)}", Weight.PREPARING)
