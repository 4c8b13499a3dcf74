"""What the suite's own names say: page methods, reporting steps and the names of tests."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from atg.model import HOLE
from intention.model import Call, Script

from . import lexicon
from .grammar import (
    Words,
    as_command,
    command,
    gerund,
    in_running_case,
    is_english,
    is_thing,
    noun_phrase,
    ordinal,
    plain,
    split,
    tidy,
    without,
)

_NARRATOR = re.compile(
    r"^((given|when|then|and|but) )?((i|we|(the )?user|he|she|they) )?", re.IGNORECASE
)
_TABLE_LEAD = re.compile(r" (with|as)( the following( \w+)?| follows)?$")
_FRAMING = lexicon.CHECKING_VERBS | {
    "that",
    "user",
    "can",
    "test",
    "validation",
    "of",
    "successfully",
}
_CHECKS = frozenset({"assert", "check", "validate", "verify"})
# Verbs that test authors use of the driver as often as of the app.
_ROUTINE_VERBS = frozenset({"find", "get", "load", "run", "send", "set", "start", "use"})


def _base_form(verb: str) -> str:
    forms = (verb, verb.removesuffix("s"), verb.removesuffix("es"), re.sub(r"ies$", "y", verb))
    return next((form for form in forms if form in lexicon.VERBS), verb)


def title_command(title: str | None) -> str | None:
    """A step's text as an imperative: "Alice opens the cart" becomes "open the cart"."""
    words = _NARRATOR.sub("", tidy((title or "").replace(HOLE, "")) or "").split()
    for at, word in enumerate(words[:2]):
        verb = _base_form(word.lower())
        is_told = at == 0 or (verb != word.lower() and words[0].istitle())
        if verb in lexicon.VERBS and is_told and words[at + 1 :]:
            text = re.sub(r"(?<!\w)'|'(?!\w)", '"', " ".join((verb, *words[at + 1 :])))
            return _TABLE_LEAD.sub("", text)
    return None


def call_command(call: Call) -> str | None:
    """What a page method is for, if its name or title says so."""
    if titled := title_command(call.title):
        return titled
    words = without(split(call.name), lexicon.WIDGET_NOISE - {"by"} | {"do", "perform"})
    found = as_command(tuple(word for word in words if not word.isdigit()))
    if found is None or found[0] in ("get", "use", "try", "load") or "keys" in found:
        return None
    if found[-1] in ("text", "value") or (len(found) == 1 and found[0] not in lexicon.LONE_VERBS):
        return None
    return command(found)


class Aim(Enum):
    NONE = auto()
    COMMAND = auto()  # "delete a note"
    CLAIM = auto()  # "login fails with no password"
    TOPIC = auto()  # "invalid login"


@dataclass(frozen=True, slots=True)
class Stated:
    kind: Aim
    text: str = ""


def _name_words(name: str) -> Words:
    """A test's name without its numbering and its markers."""
    if " " in name:
        prose = in_running_case(tidy(name.replace(HOLE, "")) or "")
        return tuple(re.sub(r"^\W*\w*\d[\w.-]*\W+", "", prose).split())
    name = re.sub(r"(\d+)(st|nd|rd|th)", lambda it: f" {ordinal(int(it[1]) - 1)} ", name)
    words = plain(re.sub(r"(?<![A-Za-z])[A-Za-z]{1,4}\d+", " ", name), lexicon.TEST_NOISE)
    return tuple(it for it in words if len(it) > 3 or it in lexicon.VERBS or is_english((it,)))


def _aim(name: str) -> Stated | None:
    words = _name_words(name)
    while words[:1] and words[0].lower() in _FRAMING:
        words = words[1:]
    is_prose = " " in name
    if not is_prose:  # the outcome is taken from the steps: "search_check_title"
        words = (*words[:1], *takewhile(lambda it: it not in _CHECKS, words[1:]))
        words = words[:-1] if words[-1:] == ("and",) else words
    lower = tuple(word.lower() for word in words)
    if sum(is_english((word,)) for word in lower) * 2 <= len(words):
        return None
    if lower[0] in ("cannot", "can't"):
        return Stated(Aim.CLAIM, " ".join(("the user", *words)))
    main_clause = takewhile(lambda word: word not in ("when", "if", "that"), lower[1:])
    if not lexicon.STATING_VERBS.isdisjoint(main_clause):
        is_bare = (
            lower[0] not in lexicon.VERBS and lower[0] != "login" and not lower[0].endswith("ing")
        )
        return Stated(Aim.CLAIM, noun_phrase(words) if is_bare else _as_subject(words))
    found = as_command(lower)
    if found and (is_prose or found[0] not in _ROUTINE_VERBS):
        text = " ".join(words) if is_prose and found == lower else command(found)
        return Stated(Aim.COMMAND, text)
    if is_prose or (_is_topic(lower) and (not found or is_thing(lower[-1:]))):
        return Stated(Aim.TOPIC, _as_subject(words) if found else " ".join(words))
    return None


def _is_topic(words: Words) -> bool:
    """A name of gestures, or of words left over from a phrase, says less than the steps do."""
    is_cut = words[-1] in lexicon.SMALL_WORDS or words[0] in lexicon.PREPOSITIONS
    is_empty = not without(words, (*lexicon.GESTURE_VERBS, *lexicon.ORDINALS))
    return not (is_cut or is_empty) and {"click", "tap", "touch"}.isdisjoint(words[1:])


def _as_subject(words: Words) -> str:
    is_verb = words[0] in lexicon.VERBS - lexicon.NOUN_VERBS and words[1:2] != ("button",)
    return gerund(" ".join(words)) if is_verb else " ".join(words)


def stated_aim(script: Script) -> Stated:
    """What the test's title or name says that it is for."""
    aims = (_aim(name) for name in (script.title, script.name) if name)
    return next(filter(None, aims), Stated(Aim.NONE))
