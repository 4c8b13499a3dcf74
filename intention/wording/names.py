"""What the suite's own names say: page methods, reporting steps and the names of tests."""

import re

from atg.model import HOLE
from intention.model import Call

from . import lexicon
from .grammar import Words, as_command, command, ordinal, plain, split, tidy, without

_NARRATOR = re.compile(
    r"^((given|when|then|and|but) )?((i|we|(the )?user|he|she|they) )?", re.IGNORECASE
)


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
            return " ".join((verb, *words[at + 1 :])).replace("'", '"')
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


def name_words(name: str) -> Words:
    """A test's name without its numbering and its markers."""
    name = re.sub(r"(\d+)(st|nd|rd|th)", lambda it: f" {ordinal(int(it[1]) - 1)} ", name)
    return plain(re.sub(r"(?<![A-Za-z])[A-Za-z]{1,4}\d+", " ", name), lexicon.TEST_NOISE)
